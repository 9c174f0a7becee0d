// Renders the column specifications of normalize/benchmark_tables.hpp.
#pragma once

#include "report/tables/cells.hpp"

namespace atombench {

// Has no marks, except for a share of a noisy ceiling.
Cell make_value_cell(const CaseResult& case_result, const ValueColumn& column);

// Appends the column of make_cell(item), and its note.
template <class Items, class MakeCell>
void add_value_column(Table& table, const ValueColumn& column, const Items& items, MakeCell make_cell) {
  const bool added = table.add({std::string(column.heading), std::string(column.unit)}, items, make_cell);
  if (added && !column.note.empty()) table.notes.emplace_back(column.note);
}

// "median" or "mean". Empty if `rows` has both.
std::string_view get_statistic_name(std::span<const CaseResult> rows);

// One row per entry of `rows`. The first column after the keys has the marks, or the outcome of an untimed
// case.
Table make_spec_table(std::string_view title, const CaseTableSpec& spec, const ResultSet& result_set,
                      const CaseResults& rows);

}  // namespace atombench
