// The command of a benchmark, built from its descriptor.
#include "cli/benchmarks.hpp"
#include "cli/estimator_command.hpp"
#include "cli/measure.hpp"
#include "core/containers.hpp"

namespace atombench {
namespace {

ExitStatus run_sweep(const SweepCommand& sweep, const Arguments& arguments) {
  return measure_and_report(arguments, {.selection = sweep.select_cases(arguments)});
}

}  // namespace

Command make_benchmark_command(Benchmark benchmark) {
  const BenchmarkDescriptor& descriptor = get_descriptors().at(benchmark);
  Command command{.name = get_name(benchmark),
                  .summary = descriptor.summary,
                  .example = descriptor.example,
                  .options = descriptor.options};
  if (const auto* const estimator = std::get_if<EstimatorCommand>(&descriptor.command)) {
    append_range(command.options, make_estimator_options(*estimator));
    command.run = std::bind_front(run_estimator, *estimator);
  } else {
    command.run = std::bind_front(run_sweep, std::get<SweepCommand>(descriptor.command));
  }
  append_range(command.options, make_measuring_options());
  return command;
}

}  // namespace atombench
