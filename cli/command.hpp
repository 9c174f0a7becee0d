// The program's commands. Each has a file in commands/, or comes from a benchmark's descriptor.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "core/benchmarks.hpp"
#include "harness/options.hpp"

namespace atombench {

enum class ExitStatus : std::uint8_t { success = 0, failure = 1, usage_error = 2 };

struct Command {
  std::string_view name;
  std::string_view summary;
  std::string_view example;   // a complete command line
  OptionSpecs options;        // without --format and --help, which every command has
  std::string_view operands;  // their placeholder in the help text; empty if the command takes none
  std::function<ExitStatus(const Arguments&)> run;
};

Command make_run_command();
Command make_devices_command();
Command make_classic_command();
Command make_benchmark_command(Benchmark benchmark);
Command make_analyze_command();
Command make_compare_command();

}  // namespace atombench
