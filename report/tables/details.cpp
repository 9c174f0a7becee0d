// Every case of one result set, in the tables that its benchmark declares.
#include <fmt/format.h>

#include <utility>

#include "report/tables/columns.hpp"
#include "report/tables/contention.hpp"
#include "report/tables/strategies.hpp"
#include "report/tables/tables.hpp"

namespace atombench {
namespace {

CaseResults filter_rows(const CaseResults& case_results, bool (*includes)(const CaseResult&)) {
  CaseResults rows;
  std::ranges::copy_if(case_results, std::back_inserter(rows), includes);
  return rows;
}

std::string describe_uncertainty(const CaseResults& group) {
  Figure max_uncertainty;
  for (const CaseResult& case_result : group)
    max_uncertainty = std::max(max_uncertainty, case_result.metrics.uncertainty);
  const std::string_view statistic = get_statistic_name(group);
  std::string text =
      statistic.empty()
          ? "Rates are from the mean time where counter placements were sampled, otherwise the median"
          : fmt::format("Rates are from the {} time", statistic);
  if (max_uncertainty) text += "; the widest 95% confidence interval is ±" + format_percent(max_uncertainty);
  return text + '.';
}

void add_group(Document& document, const ResultSet& result_set, const CaseResults& group,
               const TableRegistry& registry) {
  const Parameters& first = group.front().parameters();
  const BenchmarkTables& tables = get_tables(registry, first.benchmark);
  const auto grid = make_strategy_grid(group, tables);
  bool has_notes = false;
  bool is_abridged = false;
  for (const CaseTableSpec& spec : tables.case_tables) {
    const CaseResults rows = filter_rows(group, spec.includes);
    if (grid && rows.size() > spec.max_rows) {
      is_abridged = true;
    } else if (!rows.empty()) {
      Table table = make_spec_table(get_group_title(first, registry), spec, result_set, rows);
      if (!std::exchange(has_notes, true)) add_notes(table, group);
      document.emplace_back(std::move(table));
    }
  }
  // With one strategy and no winner columns, the strategy table would only repeat the rates.
  if (!grid ||
      (!is_abridged && grid->strategies.size() == 1 && tables.strategy_table->winner_columns.empty()))
    return;
  Table table = make_strategy_table(result_set, group, *grid, registry);
  if (is_abridged) {
    add_error_table(document, result_set, *grid, registry);
    table.notes.push_back(describe_uncertainty(group));
  }
  if (!has_notes) add_notes(table, group);
  document.emplace_back(std::move(table));
}

}  // namespace

void add_ceilings(Document& document, const ResultSet& result_set) {
  const CaseResults rows = filter_rows(result_set.case_results(), [](const CaseResult& row) {
    return row.parameters().benchmark == Benchmark::ceiling;
  });
  if (rows.empty()) return;
  const auto fp64_ratio = result_set.result().device.fp64_ratio;
  const std::string peak_note = fmt::format(
      "The peak is BogoGFLOPS{}.", fp64_ratio ? fmt::format(", and 1/{} of it for f64", *fp64_ratio) : "");
  const ValueColumn peak_column{
      .heading = "of peak", .field = &Metrics::peak_share, .style = NumberStyle::percent, .note = peak_note};
  Table table = make_spec_table(
      "Ceilings", {.columns = {SummaryColumns::time, bandwidth_column, flops_column, peak_column}},
      result_set, rows);
  add_notes(table, rows);
  document.emplace_back(std::move(table));
}

void add_details(Document& document, const ResultSet& result_set, const TableRegistry& registry) {
  add_ceilings(document, result_set);
  add_contention(document, result_set);
  for (const Cases& cases : group_cases({&result_set, 1}, registry)) {
    if (cases.front().benchmark != Benchmark::ceiling)
      add_group(document, result_set, get_case_results(result_set, cases), registry);
  }
}

void add_failures(Document& document, const ResultSet& result_set) {
  for (const CaseResult& case_result : result_set.case_results()) {
    if (case_result.record->outcome != Outcome::failed) continue;
    document.emplace_back(
        Paragraph{fmt::format("FAILED {}: {}", format_short_case_name(case_result.parameters()),
                              case_result.record->note.value_or(""))});
  }
}

}  // namespace atombench
