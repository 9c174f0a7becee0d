// Fits tables into a width.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "report/document.hpp"
#include "report/formats/text.hpp"

namespace atombench {

// Widths are in the unit of `measure_text`.
struct TableLayout {
  std::size_t (*measure_text)(std::string_view);
  std::size_t max_width;
  std::size_t column_gap;
};

// Adjacent columns that share a heading.
using ColumnGroup = std::span<const Column>;
std::vector<ColumnGroup> group_columns(const Table& table);

// The first column is widened if the heading needs it.
std::vector<std::size_t> compute_column_widths(ColumnGroup group, const TableLayout& layout);
std::size_t compute_table_width(const Table& table, const TableLayout& layout);

// Splits `table` by columns into panels of at most layout.max_width, with printable, clipped text. Each panel
// repeats the keys, and omits the rows that have figures only in other panels. Panels have no title or notes.
std::vector<Table> split_into_panels(const Table& table, const TableLayout& layout);

}  // namespace atombench
