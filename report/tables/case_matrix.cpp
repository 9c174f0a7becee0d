// Tables with one row per case and one column per result set.
#include <fmt/format.h>

#include <array>

#include "core/containers.hpp"
#include "report/tables/cross_gpu.hpp"

namespace atombench {
namespace {

// The slowest and fastest of the aggregated runs, in ascending order of the displayed value.
std::string format_range(const CaseResult* case_result, Metric metric, const SpeedUnit& unit) {
  if (case_result == nullptr) return {};
  const Figure value = compute_displayed_speed(*case_result, metric, unit);
  const auto range = compute_relative_range(*case_result);
  if (!value || !range) return {};
  return fmt::format("{}–{}", format_number(unit.is_duration ? *value * range->low : *value / range->high),
                     format_number(unit.is_duration ? *value * range->high : *value / range->low));
}

void add_speed_columns(Table& table, const ResultSet& result_set, const Cases& cases, Metric metric,
                       const UnitPrefix& rate_prefix) {
  const SpeedUnit unit = get_speed_unit(cases.front(), metric, rate_prefix);
  Column& column = table.columns.emplace_back(Column{.head = {result_set.name, unit.name}});
  for (const Parameters& row : cases)
    column.cells.push_back(make_speed_cell(result_set.find(row), metric, rate_prefix));
  if (result_set.runs == 1) return;
  table.add({result_set.name, "range"}, cases,
            [&](const Parameters& row) { return format_range(result_set.find(row), metric, unit); });
}

Table make_matrix(const Comparison& comparison, const Cases& cases, const TableRegistry& registry) {
  Table table = make_case_table(get_group_title(cases.front(), registry), cases);
  CaseResults shown;
  bool has_ratios = false;
  for (const ResultSet& result_set : comparison.result_sets) {
    const CaseResults case_results = get_case_results(result_set, cases);
    if (case_results.empty()) continue;
    table.result_sets.insert(result_set.name);
    append_range(shown, case_results);
    add_speed_columns(table, result_set, cases, comparison.metric,
                      get_tables(registry, cases.front().benchmark).rate_prefix);
    if (comparison.baseline == nullptr || comparison.baseline == &result_set) continue;
    CasePairs pairs;
    for (const Parameters& row : cases)
      pairs.emplace_back(result_set.find(row), comparison.baseline->find(row));
    has_ratios |= add_ratio_columns(table, result_set.name, pairs, comparison.metric);
  }
  if (has_ratios) add_ratio_note(table, *comparison.baseline, comparison.metric);
  add_notes(table, shown);
  return table;
}

}  // namespace

void add_matrix(Document& document, const Comparison& comparison, const TableRegistry& registry) {
  for (const Cases& cases : group_cases(comparison.result_sets, registry))
    document.emplace_back(make_matrix(comparison, cases, registry));
}

void add_verdicts(Document& document, const RunPair& pair, Metric metric, const TableRegistry& registry) {
  const std::array result_sets{*pair.before, *pair.after};
  for (const Cases& cases : group_cases(result_sets, registry)) {
    Table table = make_matrix({.result_sets = result_sets, .baseline = result_sets.data(), .metric = metric},
                              cases, registry);
    table.add({result_sets.back().name, "verdict", ColumnRole::word}, cases,
              [&](const Parameters& row) { return fmt::to_string(compare_case(pair, row, metric).verdict); });
    document.emplace_back(std::move(table));
  }
}

}  // namespace atombench
