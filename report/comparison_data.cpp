// The CSV and JSON output of `compare`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "report/compare.hpp"
#include "report/formats/data.hpp"

namespace atombench {
namespace {

std::string format_outlier_labels(const ResultSet& result_set, const Parameters& parameters) {
  std::vector<std::string_view> labels;
  for (const Outlier& outlier : result_set.outliers) {
    if (outlier.cases.contains(parameters)) labels.emplace_back(outlier.label);
  }
  return fmt::to_string(fmt::join(labels, " "));
}

// The columns that follow a case's own.
struct ComparisonColumns {
  std::string result_set;
  std::uint64_t runs = 0;
  std::string outliers;
  const ResultSet* baseline = nullptr;
  std::optional<Ratio> ratio;
  std::optional<Verdict> verdict;
};

Fields append_columns(Fields row, const ComparisonColumns& columns, Metric metric) {
  const auto& [result_set, runs, outliers, baseline, ratio, verdict] = columns;
  const Interval* const interval = ratio && ratio->interval ? &*ratio->interval : nullptr;
  row.insert(row.end(), {{"card", result_set},
                         {"runs", runs},
                         {"outliers", outliers},
                         {"baseline", baseline ? Value{baseline->name} : Value{}},
                         {"baseline_origin", baseline ? to_value(baseline->result().origin) : Value{}},
                         {"ratio_metric", ratio ? to_value(metric) : Value{}},
                         {"ratio", ratio ? Value{ratio->value} : Value{}},
                         {"ratio_low", interval ? Value{interval->low} : Value{}},
                         {"ratio_high", interval ? Value{interval->high} : Value{}},
                         {"verdict", to_value(verdict)}});
  return row;
}

}  // namespace

std::string format_comparison_rows(const Comparison& comparison, Format format) {
  const Metric metric = comparison.metric;
  const std::vector<RunPair> pairs = make_run_pairs(comparison.result_sets, comparison.baseline);
  DataWriter writer(format, append_columns(get_case_header(), {}, metric));
  for (const ResultSet& result_set : comparison.result_sets) {
    const RunConditions conditions = derive_run_conditions(result_set.result());
    const auto pair = std::ranges::find(pairs, &result_set, &RunPair::after);
    const ResultSet* baseline = comparison.baseline;
    if (baseline == nullptr && pair != pairs.end()) baseline = pair->before;
    for (const CaseResult& case_result : result_set.case_results()) {
      const Parameters& parameters = case_result.parameters();
      ComparisonColumns columns{.result_set = result_set.name,
                                .runs = result_set.runs,
                                .outliers = format_outlier_labels(result_set, parameters),
                                .baseline = baseline};
      if (const CaseResult* const other = baseline ? baseline->find(parameters) : nullptr)
        columns.ratio = compute_speed_ratio(case_result, *other, metric);
      if (pair != pairs.end()) columns.verdict = compare_case(*pair, parameters, metric).verdict;
      writer.add(append_columns(get_case_fields(case_result, conditions), columns, metric));
    }
  }
  return std::move(writer).finish();
}

}  // namespace atombench
