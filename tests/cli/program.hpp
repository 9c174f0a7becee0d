// Running the built program as a user does.
#pragma once

#include <sys/types.h>

#include <catch2/matchers/catch_matchers_string.hpp>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/result.hpp"
#include "tests/support/temporary_directory.hpp"

namespace atombench::testing {

using Catch::Matchers::ContainsSubstring;
using ArgumentList = std::vector<std::string>;

// The directory of the test programs. The built program is in the one above.
std::filesystem::path get_tests_directory();

struct ProcessSpec {
  ArgumentList arguments;
  std::map<std::string, std::string> environment;  // on top of the test's own
  std::string input;                               // it comes through a pipe
  std::function<void()> prepare = [] {};           // runs in the new process, before the program
  std::filesystem::path program = get_tests_directory().parent_path() / "atombench";
};

struct ProcessResult {
  int status = 0;  // as a shell gives it: 128 + N after signal N
  std::string out;
  std::string err;
};

// It runs in an empty directory of its own. One that exceeds its timeout, or this object, is killed.
class Process {
 public:
  explicit Process(const ProcessSpec& spec);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // Returns once standard error holds `text`, and throws if the program ends first.
  void wait_for_message(std::string_view text);
  void send(int signal) const;
  ProcessResult finish();

 private:
  bool read_some();

  TemporaryDirectory directory_;
  pid_t id_ = 0;
  pid_t input_writer_ = 0;
  int out_ = -1;
  int err_ = -1;
  ProcessResult output_;
};

// Fails the test unless the program ends with `status`.
ProcessResult run_program(const ProcessSpec& spec, int status = 0);

// The words of `line`, which are separated by spaces, and then `more`.
ArgumentList split_arguments(std::string_view line, const ArgumentList& more = {});

// "cpu" or "0". For a GPU, the test is skipped on a machine with no driver.
std::string get_device_option(DeviceKind kind);

// The named column of CSV whose cells hold no line breaks.
ArgumentList get_csv_column(const std::string& csv, std::string_view name);

// The directory must hold exactly one file.
std::filesystem::path get_only_file(const std::filesystem::path& directory);

}  // namespace atombench::testing

// Defines a test on the CPU and one on a GPU. Its body sees `device`, the value for --device.
#define DEVICE_TEST_CASE(function, name)                                                  \
  void function(const std::string& device);                                               \
  TEST_CASE(name ", on the CPU") { function(get_device_option(DeviceKind::cpu)); }        \
  TEST_CASE(name ", on a GPU", "[gpu]") { function(get_device_option(DeviceKind::gpu)); } \
  void function(const std::string& device)
