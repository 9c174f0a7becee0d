#include "tests/cli/program.hpp"

#include <fcntl.h>
#include <fmt/ranges.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <catch2/catch_test_macros.hpp>
#include <csignal>
#include <iterator>

#include "core/containers.hpp"
#include "harness/gpu/devices.hpp"

namespace atombench::testing {
namespace {

constexpr int timeout_ms = 600'000;

struct Pipe {
  Pipe() {
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
  }
  std::array<int, 2> ends{};
};

pid_t fork_process(const std::function<void()>& work) {
  const pid_t id = fork();
  if (id < 0) throw std::runtime_error("cannot start a process");
  if (id > 0) return id;
  work();
  _exit(127);
}

int wait_for_exit(pid_t& id) {
  int status = 0;
  waitpid(id, &status, 0);
  id = 0;
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

ArgumentList split_csv_line(std::string_view line) {
  ArgumentList cells(1);
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') {
      quoted = !quoted;
      if (quoted && i > 0 && line[i - 1] == '"') cells.back() += '"';
    } else if (line[i] == ',' && !quoted) {
      cells.emplace_back();
    } else {
      cells.back() += line[i];
    }
  }
  return cells;
}

}  // namespace

std::filesystem::path get_tests_directory() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

Process::Process(const ProcessSpec& spec) {
  std::vector<const char*> arguments{spec.program.c_str()};
  for (const std::string& word : spec.arguments) arguments.push_back(word.c_str());
  arguments.push_back(nullptr);

  const Pipe in;
  input_writer_ = fork_process([&] {
    close(in.ends[0]);
    if (write(in.ends[1], spec.input.data(), spec.input.size()) < 0) _exit(1);
  });
  const Pipe out;
  const Pipe err;
  id_ = fork_process([&] {
    dup2(in.ends[0], STDIN_FILENO);
    dup2(out.ends[1], STDOUT_FILENO);
    dup2(err.ends[1], STDERR_FILENO);
    // A test that was started in the background would pass on ignored signals.
    for (const int signal : {SIGINT, SIGHUP}) std::signal(signal, SIG_DFL);
    setenv("XDG_STATE_HOME", directory_.path().c_str(), 1);
    for (const auto& [name, value] : spec.environment) setenv(name.c_str(), value.c_str(), 1);
    current_path(directory_.path());
    spec.prepare();
    execv(arguments[0], const_cast<char* const*>(arguments.data()));
  });
  for (const int end : {in.ends[0], in.ends[1], out.ends[1], err.ends[1]}) close(end);
  out_ = out.ends[0];
  err_ = err.ends[0];
}

Process::~Process() {
  for (pid_t* id : {&id_, &input_writer_}) {
    if (*id == 0) continue;
    kill(*id, SIGKILL);
    wait_for_exit(*id);
  }
  close(out_);
  close(err_);
}

// False once both streams have ended.
bool Process::read_some() {
  if (out_ < 0 && err_ < 0) return false;
  std::array<pollfd, 2> streams{{{out_, POLLIN, 0}, {err_, POLLIN, 0}}};
  if (poll(streams.data(), streams.size(), timeout_ms) <= 0) throw std::runtime_error("the program hangs");
  const auto take = [](int& stream, std::string& text) {
    std::array<char, 1 << 16> block{};
    const ssize_t bytes = read(stream, block.data(), block.size());
    if (bytes > 0) {
      text.append(block.data(), bytes);
    } else {
      close(stream);
      stream = -1;
    }
  };
  if (streams[0].revents != 0) take(out_, output_.out);
  if (streams[1].revents != 0) take(err_, output_.err);
  return true;
}

void Process::wait_for_message(std::string_view text) {
  while (!output_.err.contains(text)) {
    if (!read_some()) throw std::runtime_error(fmt::format("no '{}' came in: {}", text, output_.err));
  }
}

void Process::send(int signal) const { kill(id_, signal); }

ProcessResult Process::finish() {
  while (read_some()) {
  }
  output_.status = wait_for_exit(id_);
  return output_;
}

ProcessResult run_program(const ProcessSpec& spec, int status) {
  ProcessResult output = Process(spec).finish();
  INFO(fmt::format("atombench {}\n{}{}", fmt::join(spec.arguments, " "), output.out, output.err));
  REQUIRE(output.status == status);
  return output;
}

ArgumentList split_arguments(std::string_view line, const ArgumentList& more) {
  std::istringstream stream{std::string(line)};
  ArgumentList all{std::istream_iterator<std::string>(stream), {}};
  append_range(all, more);
  return all;
}

std::string get_device_option(DeviceKind kind) {
  if (kind == DeviceKind::cpu) return "cpu";
  if (!get_driver_cuda_version()) SKIP("no NVIDIA driver");
  return "0";
}

ArgumentList get_csv_column(const std::string& csv, std::string_view name) {
  std::istringstream lines(csv);
  std::string line;
  std::getline(lines, line);
  const ArgumentList header = split_csv_line(line);
  const auto found = std::ranges::find(header, name);
  CAPTURE(name, header);
  REQUIRE(found != header.end());
  ArgumentList column;
  while (std::getline(lines, line)) {
    const ArgumentList cells = split_csv_line(line);
    REQUIRE(cells.size() == header.size());
    column.push_back(cells[found - header.begin()]);
  }
  return column;
}

std::filesystem::path get_only_file(const std::filesystem::path& directory) {
  const std::vector<std::filesystem::path> files{std::filesystem::directory_iterator(directory), {}};
  REQUIRE(files.size() == 1);
  return files.front();
}

}  // namespace atombench::testing
