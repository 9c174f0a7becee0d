#include <cuda_runtime_api.h>
#include <fmt/format.h>

#include <iostream>
#include <new>

#include "cli/benchmarks.hpp"
#include "cli/build_info.hpp"
#include "cli/console.hpp"
#include "cli/parser.hpp"
#include "harness/gpu/devices.hpp"

namespace atombench {
namespace {

std::vector<Command> make_commands() {
  std::vector commands{make_run_command(), make_devices_command(), make_classic_command()};
  for (const auto& [benchmark, descriptor] : get_descriptors())
    commands.push_back(make_benchmark_command(benchmark));
  commands.push_back(make_analyze_command());
  commands.push_back(make_compare_command());
  return commands;
}

std::string format_overview() {
  std::string text = "A benchmark of GPU atomics.\nUsage: atombench COMMAND [OPTION...]\n\n";
  for (const Command& command : make_commands())
    text += fmt::format("  {:<12}  {}\n", command.name, command.summary);
  return text + "\nSee a command's options with atombench COMMAND --help, and this build with --version.\n";
}

std::string format_version() {
  return fmt::format("atombench {} ({})\nCUDA {}, {}\nArchitectures: {}\n", build_info::version,
                     build_info::commit, format_cuda_version(CUDART_VERSION), build_info::compiler,
                     build_info::architectures);
}

ExitStatus dispatch_command(std::span<const char* const> argv) {
  const std::string_view name = argv.empty() ? "" : argv.front();
  if (name == "--help" || name == "-h" || name == "--version") {
    write_output(name == "--version" ? format_version() : format_overview());
    return ExitStatus::success;
  }
  for (const Command& command : make_commands()) {
    if (command.name != name) continue;
    const Arguments arguments = parse_arguments(command, argv);
    if (!arguments.has("help")) return command.run(arguments);
    write_output(format_help(command));
    return ExitStatus::success;
  }
  if (!argv.empty()) log_message(fmt::format("unknown command '{}'", name));
  std::cerr << format_overview();
  return ExitStatus::usage_error;
}

ExitStatus run_program(std::span<const char* const> argv) {
  try {
    return dispatch_command(argv);
  } catch (const UsageError& error) {
    log_message(error.what());
    return ExitStatus::usage_error;
  } catch (const std::bad_alloc&) {
    log_message("out of memory");
  } catch (const std::exception& error) {
    log_message(error.what());
  }
  return ExitStatus::failure;
}

}  // namespace
}  // namespace atombench

int main(int argc, char** argv) {
  return static_cast<int>(atombench::run_program(std::span<const char* const>(argv, argc).subspan(1)));
}
