#include "report/compare.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <iostream>
#include <ranges>
#include <set>
#include <utility>

#include "cli/command.hpp"
#include "cli/compare_filters.hpp"
#include "cli/console.hpp"
#include "cli/report_options.hpp"
#include "cli/stored_results.hpp"
#include "compare/aggregate.hpp"
#include "compare/references.hpp"
#include "core/containers.hpp"
#include "io/results/result_file.hpp"
#include "report/formats/data.hpp"
#include "report/ratio.hpp"
#include "report/regression.hpp"

namespace atombench {
namespace {

OptionSpecs make_options() {
  return {
      {"baseline", "NAME", "Show ratios to this device: part of its name, its label, or its file"},
      {"metric", "METRIC", "The metric of ratios and of each case: " + join_names<Metric>(), "rate"},
      {"card", "NAME,...", "Show only these devices"},
      {"benchmark", "NAME,...", "Show only these benchmarks: " + join_names<Benchmark>()},
      {"where", "NAME=VALUE,...",
       "Show only cases with these parameters, such as type=f32,f64,bins=200,2^20. The names are: " +
           join_names(get_parameter_names())},
      {"ratio", "[NAME=]A/B",
       "Show the speed with parameter value A divided by that with B, such as seq_cst/relaxed or "
       "type=f32,f64/u32"},
      {"table", "NAME,...", "Show these tables: " + join_names<TableId>()},
      {"chart", "NAME,...", "Print these charts as pgfplots figures: " + join_names<ChartId>()},
      {"stored", "", "Add the results that ship with the program, which are the default without FILE or DIR"},
      {"no-fold", "", "Show each file of a directory, not the median of each model and configuration"},
      {"fail-on-regression", "PCT",
       "Check every run against the stored results, or else the first FILE or DIR, and exit 1 if a case "
       "broke or lost more than PCT% of its speed"},
      {"verbose", "", "With --fail-on-regression, list every failed and inconclusive case"},
  };
}

struct Inputs {
  std::vector<ResultSet> result_sets;
  RunSources sources;  // the same runs, by where they were read from
};

std::vector<ResultSet> group_runs(const Arguments& arguments, std::vector<Run> runs,
                                  const std::string& path) {
  if (!arguments.has("no-fold")) return aggregate_runs(std::move(runs), path);
  sort_by_date(runs);
  return to_vector(runs | std::views::as_rvalue | std::views::transform(make_result_set));
}

Inputs read_inputs(const Arguments& arguments) {
  std::vector<std::string> paths = arguments.operands;
  const bool has_stored = paths.empty() || arguments.has("stored");
  if (has_stored) paths.insert(paths.begin(), get_stored_results_directory().string());
  // One call reads all files, in parallel.
  std::vector<std::filesystem::path> files;
  std::vector<std::size_t> end_indices;
  for (const std::string& path : paths) {
    append_range(files, list_result_files(path));
    end_indices.push_back(files.size());
  }
  std::vector<Result> results = read_results(files);

  Inputs inputs;
  for (std::size_t path_index = 0, file_index = 0; path_index < paths.size(); ++path_index) {
    std::vector<Run> runs;
    for (; file_index < end_indices[path_index]; ++file_index) {
      runs.push_back({std::move(results[file_index]), files[file_index].string()});
    }
    SharedRuns& path_runs = has_stored && path_index == 0 ? inputs.sources.stored.emplace()
                                                          : inputs.sources.operands.emplace_back();
    for (ResultSet& result_set : group_runs(arguments, std::move(runs), paths[path_index])) {
      append_range(path_runs, result_set.source_runs());
      inputs.result_sets.push_back(std::move(result_set));
    }
  }
  sort_and_disambiguate(inputs.result_sets);
  return inputs;
}

std::optional<std::string> parse_baseline_name(const Arguments& arguments,
                                               std::span<const ResultSet> result_sets) {
  const auto text = arguments.get_text("baseline");
  if (!text) return std::nullopt;
  const auto matches = find_result_sets(result_sets, "baseline", *text);
  if (matches.size() == 1) return matches.front()->name;
  throw UsageError(fmt::format("--baseline: expected one device, but '{}' matches: {}", *text,
                               fmt::join(matches | std::views::transform(&ResultSet::name), ", ")));
}

void keep_selected_devices(const Arguments& arguments, std::vector<ResultSet>& result_sets,
                           const std::optional<std::string>& baseline_name) {
  if (!arguments.has("card")) return;
  std::set<std::string> names;
  for (const std::string& text : arguments.get_list("card")) {
    for (const ResultSet* result_set : find_result_sets(result_sets, "card", text))
      names.insert(result_set->name);
  }
  std::erase_if(result_sets, [&](const ResultSet& result_set) {
    return !names.contains(result_set.name) && result_set.name != baseline_name;
  });
}

std::optional<double> parse_max_loss(const Arguments& arguments) {
  const auto text = arguments.get_text("fail-on-regression");
  if (!text && arguments.has("verbose")) throw UsageError("--verbose requires --fail-on-regression");
  if (!text) return std::nullopt;
  const double percent =
      parse_number("fail-on-regression", text->substr(0, text->size() - (text->ends_with('%') ? 1 : 0)));
  if (percent < 0 || percent >= 100) {
    throw UsageError(
        fmt::format("--fail-on-regression: expected a percentage in [0, 100), but got '{}'", *text));
  }
  return percent / 100;
}

// --card selects the runs to check, but never removes their references.
CheckInput make_check_input(RunSources sources, const Comparison& comparison) {
  if (comparison.baseline != nullptr) sources.baseline = comparison.baseline->source_runs();
  CheckInput input;
  try {
    input = select_references(std::move(sources));
  } catch (const std::invalid_argument& error) {
    throw UsageError(fmt::format("--fail-on-regression: {}", error.what()));
  }
  std::set<std::shared_ptr<const Run>> selected;
  for (const ResultSet& result_set : comparison.result_sets) {
    selected.insert(result_set.source_runs().begin(), result_set.source_runs().end());
  }
  std::erase_if(input.candidates, [&](const auto& run) { return !selected.contains(run); });
  if (input.candidates.empty()) {
    throw UsageError(
        "--fail-on-regression: expected a measured run besides the reference, but got none. Use "
        "'--stored DIR' or 'BEFORE AFTER'");
  }
  return input;
}

void reject_conflicts_with_ratio(const Arguments& arguments) {
  for (const std::string option : {"baseline", "table", "chart", "fail-on-regression"}) {
    if (arguments.has("ratio") && arguments.has(option)) {
      throw UsageError(fmt::format("--ratio cannot be combined with --{}", option));
    }
  }
}

void log_aggregation_notes(std::span<const ResultSet> result_sets) {
  for (const ResultSet& result_set : result_sets) std::ranges::for_each(result_set.notes, log_message);
}

ExitStatus run_compare(const Arguments& arguments) {
  reject_conflicts_with_ratio(arguments);
  const ReportOptions options = make_report_options(arguments);
  const auto tables = arguments.get_choices<TableId>("table");
  const auto max_loss = parse_max_loss(arguments);
  Comparison comparison{.metric = arguments.get_choice<Metric>("metric"),
                        .charts = arguments.get_choices<ChartId>("chart"),
                        .is_filtered = arguments.has("where") || arguments.has("benchmark")};

  auto [result_sets, sources] = read_inputs(arguments);
  const auto baseline_name = parse_baseline_name(arguments, result_sets);
  keep_selected_devices(arguments, result_sets, baseline_name);
  const CaseFilter is_selected = parse_case_filter(arguments, result_sets);
  if (const auto text = arguments.get_text("ratio")) {
    const RatioSpec spec = parse_ratio_spec(*text, result_sets);
    log_aggregation_notes(result_sets);
    write_output(report_ratios(result_sets, spec, comparison.metric, is_selected, options));
    return ExitStatus::success;
  }
  for (ResultSet& result_set : result_sets) result_set.keep_cases_if(is_selected);
  comparison.result_sets = result_sets;
  if (baseline_name) comparison.baseline = &*std::ranges::find(result_sets, *baseline_name, &ResultSet::name);
  if (!max_loss) {
    // The notes on aggregation are otherwise part of the outliers table.
    if (is_data_format(options.format) ||
        (!tables.empty() && !std::ranges::contains(tables, TableId::outliers))) {
      log_aggregation_notes(result_sets);
    }
    write_output(report_comparison(comparison, tables, options));
    return ExitStatus::success;
  }

  const CheckInput input = make_check_input(std::move(sources), comparison);
  const std::vector<GpuCheck> checks = check_regressions(
      input, {.max_loss = *max_loss, .metric = comparison.metric, .is_selected = is_selected});
  const std::string summary = report_regressions(
      input, checks, *max_loss, arguments.has("verbose") ? Verbosity::all_cases : Verbosity::summary);
  if (options.format != Format::table || !comparison.charts.empty()) {
    write_output(report_comparison(comparison, tables, options));
    std::cerr << summary;
  } else {
    write_output(tables.empty() ? summary : report_comparison(comparison, tables, options) + '\n' + summary);
  }
  return std::ranges::all_of(checks, &GpuCheck::has_passed) ? ExitStatus::success : ExitStatus::failure;
}

}  // namespace

Command make_compare_command() {
  return {.name = "compare",
          .summary = "Compare result files: GPU generations, before and after, or a cluster",
          .example = "atombench compare --stored --baseline 'GTX 680' my-results",
          .options = make_options(),
          .operands = "[FILE|DIR...]",
          .run = run_compare};
}

}  // namespace atombench
