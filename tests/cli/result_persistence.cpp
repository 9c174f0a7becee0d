// Persistence of results when a run is stopped, or when they cannot be written.
#include <fcntl.h>
#include <linux/capability.h>
#include <pwd.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <csignal>
#include <nlohmann/json.hpp>

#include "harness/cpu/host.hpp"
#include "io/results/result_file.hpp"
#include "tests/cli/program.hpp"

namespace atombench::testing {
namespace {

namespace fs = std::filesystem;

// The read ceiling runs first. It is in the file, and has no row in the CSV.
constexpr std::string_view second_case = "[3/";

ArgumentList make_histogram_arguments(const std::string& device, const fs::path& out, int count = 1) {
  ArgumentList all =
      split_arguments("histogram --distribution uniform --type f32 --events 2^16 --format csv --device",
                      {device, "--strategy", device == "cpu" ? "private" : "global", "--out", out});
  for (int bins = 1; bins <= count; ++bins) all.push_back("--bins=" + std::to_string(bins));
  return all;
}

DEVICE_TEST_CASE(signals, "a signal leaves a valid partial file and a failing status") {
  const TemporaryDirectory directory;
  Process process({make_histogram_arguments(device, directory.path(), 2000)});
  process.wait_for_message(second_case);
  process.send(GENERATE(SIGINT, SIGTERM, SIGHUP));
  const ProcessResult output = process.finish();
  CHECK(output.status != 0);

  const Result result = read_result(get_only_file(directory.path()));
  CHECK(result.partial);
  CHECK(!result.records.empty());
  CHECK(result.records.size() < 2000);
  CHECK(get_csv_column(output.out, "verified") == ArgumentList(result.records.size() - 1, "true"));
}

TEST_CASE("an --out that cannot be written is found before anything is measured") {
  const TemporaryDirectory directory;
  ProcessSpec spec{make_histogram_arguments("cpu", directory.path())};
  std::string cause;
  SECTION("read-only") {
    fs::permissions(directory.path(), fs::perms::owner_write, fs::perm_options::remove);
    spec.prepare = [] { prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE); };  // or else root could write
    cause = "Permission denied";
  }
  SECTION("without free space") {
    spec.prepare = [] {
      const rlimit bytes{100, 100};
      setrlimit(RLIMIT_FSIZE, &bytes);
      std::signal(SIGXFSZ, SIG_IGN);
    };
    cause = "too large";
  }
  const ProcessResult output = run_program(spec, 1);
  CHECK_THAT(output.err, ContainsSubstring(directory.path()) && ContainsSubstring(cause));
  CHECK_THAT(output.err, !ContainsSubstring("[1/"));
  CHECK(output.out.empty());
  CHECK(is_empty(directory.path()));
}

TEST_CASE("an --out that is lost during the run loses nothing printed") {
  const TemporaryDirectory directory;
  Process process({make_histogram_arguments("cpu", directory.path() / "out", 30)});
  process.wait_for_message(second_case);
  process.send(SIGSTOP);
  fs::remove(directory.path() / "out");
  const fs::path obstacle = directory.write("out", "mine");
  process.send(SIGCONT);
  const ProcessResult output = process.finish();
  CHECK(output.status == 1);
  CHECK_THAT(output.err, ContainsSubstring("cannot write"));
  CHECK(get_csv_column(output.out, "verified") == ArgumentList(30, "true"));
  CHECK(read_file(obstacle) == "mine");
}

TEST_CASE("standard output that is full or closed fails the run, and the file is still written") {
  const TemporaryDirectory directory;
  ProcessSpec spec{make_histogram_arguments("cpu", directory.path())};
  SECTION("full") {
    spec.prepare = [] { dup2(open("/dev/full", O_WRONLY), STDOUT_FILENO); };
  }
  SECTION("a pipe with no reader") {
    spec.prepare = [] {
      std::array<int, 2> ends{};
      if (pipe2(ends.data(), O_CLOEXEC) == 0) dup2(ends[1], STDOUT_FILENO);
    };
  }
  CHECK(Process(spec).finish().status != 0);
  CHECK(read_result(get_only_file(directory.path())).records.size() == 2);
}

DEVICE_TEST_CASE(collisions, "runs at once into one directory keep a file each") {
  const TemporaryDirectory directory;
  const ProcessSpec spec{make_histogram_arguments(device, directory.path())};
  std::array<Process, 3> processes{Process(spec), Process(spec), Process(spec)};
  for (Process& process : processes) CHECK(process.finish().status == 0);
  CHECK(read_results({&directory.path(), 1}).size() == 3);
}

DEVICE_TEST_CASE(privacy, "a result file names no user, path or host unless asked") {
  const TemporaryDirectory directory;
  ProcessSpec spec{
      .arguments = make_histogram_arguments(device, directory.path() / "plain"),
      .environment = {{"USER", "secret"}, {"LOGNAME", "secret"}, {"HOME", directory.path() / "secret"}}};
  SECTION("generated data") {}
  SECTION("user data") {
    spec.arguments = split_arguments("histogram --bins 2 --input",
                                     {directory.write("secret.csv", "secret\n1\n2\n"), "--device", device,
                                      "--out", directory.path() / "plain"});
  }
  run_program(spec);
  const fs::path file = get_only_file(directory.path() / "plain");
  CHECK_THAT(file.filename().string(), !ContainsSubstring("secret"));
  const passwd* user = getpwuid(getuid());
  for (const auto& value : nlohmann::json::parse(read_file(file)).flatten()) {
    if (!value.is_string()) continue;
    const auto text = value.get<std::string>();
    CHECK_THAT(text, !ContainsSubstring("secret") && !ContainsSubstring(directory.path()) &&
                         !ContainsSubstring(get_tests_directory().parent_path()));
    CHECK(std::ranges::count(split_arguments(text), get_host_name()) == 0);
    if (user != nullptr) CHECK(std::ranges::count(split_arguments(text), user->pw_name) == 0);
  }

  spec.arguments.insert(spec.arguments.end(), {"--identify", "--out", directory.path() / "named"});
  run_program(spec);
  const Result named = read_result(get_only_file(directory.path() / "named"));
  CHECK(named.system.host == get_host_name());
  if (device != "cpu") CHECK_THAT(read_file(file), !ContainsSubstring(named.device.uuid.value()));
}

TEST_CASE("the host hash depends on the user's secret key, and --identify=false keeps it") {
  const TemporaryDirectory keys;
  const auto get_host = [&](const char* user, const char* flag) {
    const TemporaryDirectory directory;
    ArgumentList arguments = make_histogram_arguments("cpu", directory.path());
    arguments.emplace_back(flag);
    run_program({.arguments = arguments, .environment = {{"XDG_STATE_HOME", keys.path() / user}}});
    return read_result(get_only_file(directory.path())).system.host.value();
  };
  const std::string hash = get_host("a", "--list=false");
  CHECK(hash != get_host_name());
  CHECK(get_host("a", "--identify=false") == hash);
  CHECK(get_host("b", "--identify=false") != hash);
  CHECK(fs::status(keys.path() / "a/atombench/host-key").permissions() ==
        (fs::perms::owner_read | fs::perms::owner_write));
}

}  // namespace
}  // namespace atombench::testing
