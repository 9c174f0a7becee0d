#include "report/formats/render.hpp"
#include "report/formats/text_layout.hpp"

namespace atombench {
namespace {

constexpr std::size_t terminal_width = 100;
constexpr TableLayout tight_layout{count_characters, terminal_width, 1};
constexpr TableLayout spaced_layout{count_characters, terminal_width, 2};

std::string pad_text(const std::string& text, std::size_t width, ColumnRole role) {
  const std::string padding(width - std::min(width, count_characters(text)), ' ');
  return role == ColumnRole::figure ? padding + text : text + padding;
}

std::string render_panel(const Table& panel) {
  const TableLayout layout =
      compute_table_width(panel, spaced_layout) <= terminal_width ? spaced_layout : tight_layout;
  const std::string gap(layout.column_gap, ' ');
  // Headings, units, a rule, then the rows.
  std::vector<std::string> lines(3 + panel.row_count());
  for (const ColumnGroup group : group_columns(panel)) {
    const auto widths = compute_column_widths(group, layout);
    const ColumnHeader& first = group.front().head;
    const bool is_heading_on_unit_line = group.size() == 1 && first.unit.empty();
    std::size_t group_width = gap.size() * (group.size() - 1);
    for (std::size_t i = 0; i < group.size(); ++i) {
      const auto& [head, cells] = group[i];
      lines[1] += pad_text(is_heading_on_unit_line ? head.heading : head.unit, widths[i], head.role) + gap;
      for (std::size_t row = 0; row < cells.size(); ++row)
        lines[3 + row] += pad_text(format_cell(cells[row], head.role), widths[i], head.role) + gap;
      group_width += widths[i];
    }
    lines[0] += pad_text(is_heading_on_unit_line ? "" : first.heading, group_width,
                         group.size() > 1 ? ColumnRole::word : first.role) +
                gap;
    lines[2] += std::string(group_width, '-') + gap;
  }
  std::string text;
  for (std::string& line : lines) {
    line.erase(line.find_last_not_of(' ') + 1);
    if (!line.empty()) text += line + '\n';
  }
  return text;
}

struct TerminalRenderer {
  std::string operator()(const Heading& heading) const { return wrap_text(heading.text, terminal_width); }
  std::string operator()(const Paragraph& paragraph) const {
    return wrap_text(paragraph.text, terminal_width) + '\n';
  }
  std::string operator()(const Verbatim& verbatim) const {
    std::string text;
    for (const std::string& line : verbatim.lines) text += wrap_text(line, terminal_width);
    return text + '\n';
  }
  std::string operator()(const Table& table) const {
    std::string text = wrap_text(table.title, terminal_width);
    for (const Table& panel : split_into_panels(table, tight_layout)) text += render_panel(panel) + '\n';
    text.pop_back();
    for (const std::string& note : table.notes) text += wrap_text(note, terminal_width);
    return text + '\n';
  }
};

}  // namespace

std::string render_terminal(const Document& document) {
  std::string text;
  for (const Block& block : document) text += std::visit(TerminalRenderer{}, block);
  if (text.ends_with("\n\n")) text.pop_back();
  return text + wrap_text(format_legend(document), terminal_width);
}

}  // namespace atombench
