#include <fmt/format.h>
#include <fmt/ranges.h>

#include "report/formats/render.hpp"
#include "report/formats/text_layout.hpp"

namespace atombench {
namespace {

std::string render_element(std::string_view tag, std::string_view text, std::string_view attributes = "") {
  return fmt::format("<{0}{1}>{2}</{0}>", tag, attributes, escape_html(text));
}

std::string format_classes(ColumnRole role, const Marks& marks = {}) {
  std::string_view name = role == ColumnRole::figure ? "figure" : "word";
  if (role == ColumnRole::key) name = "key";
  return fmt::format(" class=\"{}{}{}\"", name, marks.empty() ? "" : " ", fmt::join(marks, " "));
}

// page.js hides the elements of the GPUs that are not selected.
std::string format_gpu_attribute(const Table& table, const std::string& text) {
  return table.result_sets.contains(text) ? fmt::format(" data-gpu=\"{}\"", escape_html(text)) : "";
}

std::string render_table(const Table& table) {
  std::string text = "<table><thead><tr>";
  for (const ColumnGroup group : group_columns(table)) {
    const ColumnHeader& head = group.front().head;
    text += render_element(
        "th", head.heading,
        (group.size() > 1 ? fmt::format(" colspan=\"{}\"", group.size()) : format_classes(head.role)) +
            format_gpu_attribute(table, head.heading));
  }
  text += "</tr><tr>";
  for (const auto& [head, cells] : table.columns)
    text += render_element("th", head.unit,
                           format_classes(head.role) + format_gpu_attribute(table, head.heading));
  text += "</tr></thead><tbody>\n";
  for (std::size_t row = 0; row < table.row_count(); ++row) {
    text += fmt::format("<tr{}>", format_gpu_attribute(table, table.columns.front().cells[row].text));
    for (const auto& [head, cells] : table.columns)
      text += render_element("td", format_cell(cells[row], head.role),
                             format_classes(head.role, cells[row].marks));
    text += "</tr>\n";
  }
  text += "</tbody></table>";
  for (const std::string& note : table.notes) text += render_element("p", note);
  return text + render_element("p", format_legend(table));
}

struct HtmlRenderer {
  bool collapses_tables;

  std::string operator()(const Heading& heading) const { return render_element("h3", heading.text); }
  std::string operator()(const Paragraph& paragraph) const { return render_element("p", paragraph.text); }
  std::string operator()(const Verbatim& verbatim) const {
    std::string text = "<pre>";
    for (const std::string& line : verbatim.lines) text += escape_html(line) + '\n';
    return text + "</pre>";
  }
  std::string operator()(const Table& table) const {
    return fmt::format(
        "<{0} class=\"table\"{1}>{2}{3}</{0}>", collapses_tables ? "details" : "figure",
        table.result_sets.size() == 1 ? format_gpu_attribute(table, *table.result_sets.begin()) : "",
        render_element(collapses_tables ? "summary" : "figcaption", table.title), render_table(table));
  }
};

}  // namespace

std::string escape_html(std::string_view text) {
  std::string escaped;
  for (const char byte : make_printable(text)) {
    if (std::string_view("<>&\"").contains(byte)) {
      escaped += fmt::format("&#{};", static_cast<int>(byte));
    } else {
      escaped += byte;
    }
  }
  return escaped;
}

std::string render_html(const Document& document, bool collapses_tables) {
  std::string text;
  for (const Block& block : document) text += std::visit(HtmlRenderer{collapses_tables}, block) + '\n';
  return text;
}

}  // namespace atombench
