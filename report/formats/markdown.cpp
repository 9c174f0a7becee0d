#include <fmt/format.h>

#include "report/formats/render.hpp"
#include "report/formats/text.hpp"

namespace atombench {
namespace {

std::string escape_markdown(std::string_view text) {
  constexpr std::string_view special = "\\`*_[]|~#$";
  std::string escaped;
  for (const char byte : make_printable(text)) {
    if (byte == '<') {
      escaped += "&lt;";
    } else if (byte == '&') {
      escaped += "&amp;";
    } else {
      if (special.contains(byte)) escaped += '\\';
      escaped += byte;
    }
  }
  return escaped;
}

struct MarkdownRenderer {
  std::string operator()(const Heading& heading) const {
    return fmt::format("### {}\n\n", escape_markdown(heading.text));
  }
  std::string operator()(const Paragraph& paragraph) const {
    return escape_markdown(paragraph.text) + "\n\n";
  }
  // No line starts with text from a result file, so none can close the fence.
  std::string operator()(const Verbatim& verbatim) const {
    std::string text = "```text\n";
    for (const std::string& line : verbatim.lines) text += make_printable(line) + '\n';
    return text + "```\n\n";
  }
  std::string operator()(const Table& table) const {
    std::vector<std::string> lines(2 + table.row_count(), "|");
    for (const auto& [head, cells] : table.columns) {
      const bool has_two_lines = !head.heading.empty() && !head.unit.empty();
      lines[0] += fmt::format(" {}{}{} |", escape_markdown(head.heading), has_two_lines ? "<br>" : "",
                              escape_markdown(head.unit));
      lines[1] += head.role == ColumnRole::figure ? "--:|" : "---|";
      for (std::size_t row = 0; row < cells.size(); ++row) {
        lines[2 + row] += fmt::format(" {} |", escape_markdown(format_cell(cells[row], head.role)));
      }
    }
    std::string text = table.title.empty() ? "" : fmt::format("**{}**\n\n", escape_markdown(table.title));
    for (const std::string& line : lines) text += line + '\n';
    text += '\n';
    for (const std::string& note : table.notes) text += escape_markdown(note) + "\n\n";
    return text;
  }
};

}  // namespace

std::string render_markdown(const Document& document) {
  std::string text;
  for (const Block& block : document) text += std::visit(MarkdownRenderer{}, block);
  if (const std::string legend = format_legend(document); !legend.empty())
    return text + escape_markdown(legend) + '\n';
  if (!text.empty()) text.pop_back();
  return text;
}

}  // namespace atombench
