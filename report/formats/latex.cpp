// Tables as floats that need only booktabs.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "report/formats/latex_text.hpp"
#include "report/formats/render.hpp"
#include "report/formats/text_layout.hpp"

namespace atombench {
namespace {

constexpr TableLayout latex_layout{measure_latex_text, latex_text_width, 60};
constexpr std::size_t max_tabular_rows = 45;
constexpr std::size_t header_lines = 4;  // the headings, the units and the rules

// \resizebox is graphicx's. Without it, a table that is wider than a one-column page extends into both
// margins.
constexpr std::string_view table_setup =
    "\\providecommand{\\resizebox}[3]{\\makebox[\\linewidth]{#3}}\\setlength{\\tabcolsep}{3pt}\n";

std::string render_row(const std::vector<std::string>& cells) {
  return fmt::format("{} \\\\\n", fmt::join(cells, " & "));
}

std::string render_header(const Table& panel) {
  std::string alignment;
  std::vector<std::string> headings;
  std::vector<std::string> units;
  std::string rules;
  for (const ColumnGroup group : group_columns(panel)) {
    const std::string heading = escape_latex(group.front().head.heading);
    if (group.size() > 1)
      rules += fmt::format("\\cmidrule(lr){{{}-{}}}\n", units.size() + 1, units.size() + group.size());
    headings.push_back(group.size() > 1 ? fmt::format("\\multicolumn{{{}}}{{c}}{{{}}}", group.size(), heading)
                                        : heading);
    for (const Column& column : group) {
      alignment += column.head.role == ColumnRole::figure ? 'r' : 'l';
      units.push_back(escape_latex(column.head.unit));
    }
  }
  const bool has_units = !std::ranges::all_of(units, &std::string::empty);
  return fmt::format("\\begin{{tabular}}{{@{{}}{}@{{}}}}\n\\toprule\n{}{}\\midrule\n", alignment,
                     render_row(headings), has_units ? rules + render_row(units) : "");
}

void add_tabulars(Float& content, const Table& panel) {
  for (std::size_t begin = 0; begin < panel.row_count(); begin += max_tabular_rows) {
    const std::size_t end = std::min(begin + max_tabular_rows, panel.row_count());
    std::string text = render_header(panel);
    for (std::size_t row = begin; row < end; ++row) {
      std::vector<std::string> cells;
      cells.reserve(panel.columns.size());
      for (const auto& [head, column_cells] : panel.columns)
        cells.push_back(escape_latex(format_cell(column_cells[row], head.role)));
      text += render_row(cells);
    }
    content.parts.push_back(
        {text + "\\bottomrule\n\\end{tabular}", (header_lines + end - begin) * latex_line_height});
  }
}

struct LatexRenderer {
  FloatWriter floats;

  std::string operator()(const Heading& heading) const {
    return fmt::format("{{\\noindent\\raggedright\\bfseries {}\\par}}\n", escape_latex(heading.text));
  }
  std::string operator()(const Paragraph& paragraph) const {
    return render_latex_paragraph(paragraph.text) + '\n';
  }
  std::string operator()(const Verbatim& verbatim) const {
    std::string text = "\\begin{flushleft}\\footnotesize\\ttfamily\n";
    for (const std::string& line : verbatim.lines) text += escape_latex(line) + "\\par\n";
    return text + "\\end{flushleft}\n\n";
  }
  // A table is pasted on its own, so each has its legend.
  std::string operator()(const Table& table) {
    const std::string caption = table.title.empty() ? "atombench" : table.title;
    Float content{.kind = FloatKind::table,
                  .label = caption.substr(0, caption.find(':')),
                  .caption = caption,
                  .spans_columns = false,
                  .setup = std::string(table_setup),
                  .notes = table.notes};
    content.notes.insert(content.notes.begin(), format_legend(table));
    for (const Table& panel : split_into_panels(table, latex_layout)) {
      content.spans_columns |= compute_table_width(panel, latex_layout) > latex_column_width;
      add_tabulars(content, panel);
    }
    return floats.render(content);
  }
};

}  // namespace

std::string render_latex(const Document& document) {
  std::string text = "% Needs \\usepackage{booktabs}. With graphicx, a table shrinks to fit a narrow page.\n";
  LatexRenderer renderer;
  for (const Block& block : document) text += std::visit(renderer, block);
  return text;
}

}  // namespace atombench
