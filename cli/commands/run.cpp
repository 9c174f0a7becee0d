#include "cli/benchmarks.hpp"
#include "cli/measure.hpp"
#include "cli/stored_results.hpp"
#include "core/containers.hpp"

namespace atombench {
namespace {

ExitStatus run_suite(const Arguments& arguments) {
  const auto suite = arguments.get_choice<Suite>("suite");
  const std::vector<Result> stored = read_stored_results();
  const auto make_report = [&](std::span<const Result> results, const ReportOptions& options) {
    return report_summary(results, stored, options);
  };
  return measure_and_report(arguments, {.selection = {.make_cases = std::bind_front(make_suite_cases, suite)},
                                        .make_report = make_report,
                                        .default_output_directory = "atombench-results",
                                        .suite = suite});
}

}  // namespace

Command make_run_command() {
  OptionSpecs options{{"suite", "SUITE", join_names<Suite>(), "standard"}};
  append_range(options, make_measuring_options());
  return {.name = "run",
          .summary = "Run every benchmark, print a summary and write a result file to ./atombench-results",
          .example = "atombench run --suite full --device all --out my-results",
          .options = options,
          .run = run_suite};
}

}  // namespace atombench
