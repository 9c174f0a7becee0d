#include "report/formats/text_layout.hpp"

#include <numeric>

#include "core/containers.hpp"

namespace atombench {
namespace {

std::size_t compute_group_width(ColumnGroup group, const TableLayout& layout) {
  const std::vector<std::size_t> widths = compute_column_widths(group, layout);
  return std::reduce(widths.begin(), widths.end(), layout.column_gap * widths.size());
}

std::vector<Table> split_clipped(Table table, std::size_t max_text_length, const TableLayout& layout) {
  Table keys;
  for (Column& column : table.columns) {
    column.head.heading = clip_text(column.head.heading, max_text_length);
    column.head.unit = make_printable(column.head.unit);
    for (Cell& cell : column.cells) cell.text = clip_text(cell.text, max_text_length);
    if (column.head.role == ColumnRole::key) keys.columns.push_back(column);
  }
  const std::size_t keys_width = compute_table_width(keys, layout);
  std::vector<Table> panels{keys};
  std::size_t width = keys_width;
  for (const ColumnGroup group : group_columns(table)) {
    if (group.front().head.role == ColumnRole::key) continue;
    const std::size_t group_width = compute_group_width(group, layout);
    if (width > keys_width && width + group_width > layout.max_width) {
      panels.push_back(keys);
      width = keys_width;
    }
    append_range(panels.back().columns, group);
    width += group_width;
  }
  return panels;
}

bool has_figure(const Table& table, std::size_t row) {
  return std::ranges::any_of(table.columns, [&](const Column& column) {
    return column.head.role != ColumnRole::key && !column.cells[row].text.empty();
  });
}

void remove_empty_rows(Table& panel, const std::vector<bool>& is_removable) {
  std::vector<std::size_t> kept_rows;
  for (std::size_t row = 0; row < panel.row_count(); ++row) {
    if (!is_removable[row] || has_figure(panel, row)) kept_rows.push_back(row);
  }
  for (Column& column : panel.columns)
    column.cells =
        to_vector(kept_rows | std::views::transform([&](std::size_t row) { return column.cells[row]; }));
}

}  // namespace

std::vector<ColumnGroup> group_columns(const Table& table) {
  std::vector<ColumnGroup> groups;
  for (ColumnGroup remaining(table.columns); !remaining.empty();
       remaining = remaining.subspan(groups.back().size())) {
    const ColumnHeader& first = remaining.front().head;
    const auto end = std::ranges::find_if(remaining.subspan(1), [&](const Column& column) {
      return first.heading.empty() || first.role == ColumnRole::key || column.head.heading != first.heading;
    });
    groups.emplace_back(remaining.begin(), end);
  }
  return groups;
}

std::vector<std::size_t> compute_column_widths(ColumnGroup group, const TableLayout& layout) {
  std::vector<std::size_t> widths;
  for (const Column& column : group) {
    std::size_t width = layout.measure_text(column.head.unit);
    for (const Cell& cell : column.cells)
      width = std::max(width, layout.measure_text(format_cell(cell, column.head.role)));
    widths.push_back(width);
  }
  const std::size_t total =
      std::reduce(widths.begin(), widths.end(), layout.column_gap * (widths.size() - 1));
  widths.front() += std::max(total, layout.measure_text(group.front().head.heading)) - total;
  return widths;
}

std::size_t compute_table_width(const Table& table, const TableLayout& layout) {
  std::size_t total = 0;
  for (const ColumnGroup group : group_columns(table)) total += compute_group_width(group, layout);
  return total - std::min(total, layout.column_gap);
}

std::vector<Table> split_into_panels(const Table& table, const TableLayout& layout) {
  const auto fits = [&](const Table& panel) {
    return compute_table_width(panel, layout) <= layout.max_width;
  };
  std::vector<Table> panels;
  for (const std::size_t max_text_length : {44, 36, 28, 20, 14}) {
    panels = split_clipped(table, max_text_length, layout);
    if (std::ranges::all_of(panels, fits)) break;
  }
  if (panels.size() == 1) return panels;
  std::vector<bool> is_removable(table.row_count());
  for (std::size_t row = 0; row < table.row_count(); ++row) is_removable[row] = has_figure(table, row);
  for (Table& panel : panels) remove_empty_rows(panel, is_removable);
  return panels;
}

}  // namespace atombench
