#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "architecture/cases.hpp"
#include "cli/compare_filters.hpp"
#include "cli/console.hpp"
#include "cli/measure.hpp"
#include "cli/report_options.hpp"
#include "cli/sample_input.hpp"
#include "cli/stored_results.hpp"
#include "core/containers.hpp"
#include "harness/gpu/devices.hpp"
#include "io/results/result_file.hpp"
#include "io/samples/indices.hpp"
#include "normalize/model/remedies.hpp"
#include "report/analysis.hpp"
#include "report/numbers.hpp"

namespace atombench {
namespace {

// Bounds the time of a measurement and of a prediction.
constexpr std::uint64_t max_event_count = std::uint64_t{1} << 35;

// Whether to predict from stored results instead of measuring.
bool is_prediction_only(const Arguments& arguments) {
  for (const char* const option : {"predict-only", "card", "results"}) {
    if (!arguments.has(option)) continue;
    for (const OptionSpec& measuring : make_measuring_options()) {
      if (arguments.has(measuring.name))
        throw UsageError(fmt::format("--{} measures nothing, so it excludes --{}", option, measuring.name));
    }
    return true;
  }
  if (arguments.get_text("device") == "cpu")
    throw UsageError("--device: expected all or a GPU index, but got 'cpu'; --predict-only needs no GPU");
  if (arguments.has("device") || arguments.has("list") || get_driver_cuda_version()) return false;
  log_message("no NVIDIA driver was found; predicting for the stored GPUs, and writing no result file");
  return true;
}

IndexStream read_stream(const Arguments& arguments) {
  const auto row_width = static_cast<unsigned>(
      parse_count("row-width", arguments.get_text("row-width").value(), 1, max_row_width));
  const Type type = arguments.get_choice<Type>("type", to_vector(counter_types));
  ReadSummary summary;
  std::vector<std::uint32_t> indices = read_indices(make_data_request(arguments), &summary);
  log_read_summary(summary, indices.size() == 1 ? "1 index" : format_count(indices.size()) + " indices");
  if (indices.size() * row_width > max_event_count) {
    throw UsageError(fmt::format("--row-width: expected at most {} events, but {} rows of {} are {}",
                                 max_event_count, indices.size(), row_width, indices.size() * row_width));
  }
  return {std::move(indices), row_width, type};
}

std::vector<ResultSet> select_stored_gpus(const Arguments& arguments) {
  std::vector<Result> results = arguments.has("results") ? std::vector<Result>{} : read_stored_results();
  for (const std::string& file : arguments.get_list("results")) results.push_back(read_result(file));
  std::vector<ResultSet> result_sets = make_result_sets(results);
  sort_and_disambiguate(result_sets);
  if (!arguments.has("card")) return result_sets;
  std::vector<const ResultSet*> matches;
  for (const std::string& text : arguments.get_list("card"))
    append_range(matches, find_result_sets(result_sets, "card", text));
  std::vector<ResultSet> selected;
  for (const ResultSet& result_set : result_sets) {
    if (std::ranges::contains(matches, &result_set)) selected.push_back(result_set);
  }
  return selected;
}

ExitStatus run_analyze(const Arguments& arguments) {
  const ReportOptions report_options = make_report_options(arguments);
  const bool predicts_only = is_prediction_only(arguments);
  const std::vector<ResultSet> stored =
      predicts_only ? select_stored_gpus(arguments) : std::vector<ResultSet>{};
  const auto stream = std::make_shared<const IndexStream>(read_stream(arguments));
  const std::vector<Parameters> cases = make_remedy_cases(*stream);
  if (predicts_only) {
    write_output(report_analysis(*stream, cases, stored, report_options));
    return ExitStatus::success;
  }
  const auto make_cases = [&](DeviceKind /*kind*/) {
    return make_unique_cases(
        cases, [&](const Parameters& parameters) { return make_stream_case(parameters, stream); });
  };
  const auto make_report = [&](std::span<const Result> results, const ReportOptions& options) {
    return report_analysis(*stream, cases, make_result_sets(results), options);
  };
  return measure_and_report(arguments, {.selection = {.make_cases = make_cases,
                                                      .ceilings = make_architecture_cases(DeviceKind::gpu)},
                                        .make_report = make_report});
}

}  // namespace

Command make_analyze_command() {
  OptionSpecs options = make_input_options();
  append_range(
      options,
      OptionSpecs{{"type", "TYPE", "The counters' type: " + join_names(to_vector(counter_types)), "u32"},
                  {"row-width", "N", "The consecutive counters that each index stands for", "1"},
                  {"predict-only", "",
                   "Predict for the stored GPUs instead of measuring (default without an NVIDIA driver)"},
                  {"card", "NAME,...", "Predict only for these stored GPUs"},
                  {"results", "FILE,...", "Predict from these result files instead of the stored ones"}});
  append_range(options, make_measuring_options());
  return {.name = "analyze",
          .summary = "Find what limits atomicAdd on your indices, and time the remedies",
          .example = "atombench analyze --input indices.npy --type f32",
          .options = std::move(options),
          .run = run_analyze};
}

}  // namespace atombench
