#include "report/charts/pgfplots.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cmath>
#include <limits>
#include <ranges>

#include "report/formats/latex_text.hpp"
#include "report/formats/text.hpp"

namespace atombench {
namespace {

// Lengths are in points.
constexpr double page_width = latex_text_width / 10.0;
constexpr double row_height = 8.5;
constexpr double line_plot_height = 110;
constexpr double decoration_height = 60;  // a panel's title of two lines, tick labels and axis title
constexpr double y_axis_width = 40;
constexpr double ratio_width = 36;
constexpr double panel_gap = 8;
constexpr double value_label_width = 27;
constexpr std::size_t max_label_length = 44;

struct Range {
  double min = std::numeric_limits<double>::infinity();
  double max = 0;

  void extend(double value) {
    min = std::min(min, value);
    max = std::max(max, value);
  }
};

// What all panels of a chart share.
struct Axes {
  Range values;
  Range x;
  double panel_width = 0;
  double panel_pitch = 0;
  double height = 0;
};

std::string format_label(std::string_view text) { return escape_latex(clip_text(text, max_label_length)); }

Axes compute_axes(const Chart& chart, Metric metric) {
  Axes axes;
  bool has_ratios = false;
  for (const ChartPanel& panel : chart.panels) {
    has_ratios |= !panel.row_ratios.empty();
    for (const ChartRule& rule : panel.rules) axes.x.extend(rule.x);
    for (const ChartPoint& point : panel.points) {
      if (const auto value = compute_point_value(chart, point, metric)) axes.values.extend(value->value);
      axes.x.extend(point.x);
    }
  }
  if (axes.values.max == 0) axes.values = {1, 1};
  double label_width = y_axis_width;
  for (const std::string& row : chart.rows)
    label_width =
        std::max(label_width, static_cast<double>(measure_latex_text(clip_text(row, max_label_length))) / 10);
  axes.panel_pitch =
      (page_width - label_width) / static_cast<double>(std::min(chart.column_count, chart.panels.size()));
  axes.panel_width = axes.panel_pitch - panel_gap - (has_ratios ? ratio_width : 0);
  axes.height =
      chart.rows.empty() ? line_plot_height : row_height * static_cast<double>(chart.rows.size() + 1);
  // A dot plot's margins hold the value labels. Every axis spans a decade, so that it has a tick.
  const double span = axes.values.max / axes.values.min;
  const double label_share = chart.rows.empty() ? 0.04 : std::min(0.3, value_label_width / axes.panel_width);
  const double margin = std::max(std::pow(span, label_share / (1 - 2 * label_share)), std::sqrt(12 / span));
  axes.values = {axes.values.min / margin, axes.values.max * margin};
  return axes;
}

std::string format_series_style(std::size_t series, bool is_quoted = false) {
  constexpr std::array marks{"*", "square*", "triangle*", "diamond*", "pentagon*"};
  return fmt::format("color=series{0}, mark={1}, mark size=1.5pt, mark options={{fill={2}}}", series,
                     marks.at(series % marks.size()), is_quoted ? "white" : fmt::format("series{}", series));
}

std::string render_node(std::string_view anchor, double x, double y, std::string_view text) {
  return fmt::format("\\node[anchor={}, font=\\tiny, inner sep=2.5pt] at (axis cs:{:.5g},{:.5g}) {{{}}};\n",
                     anchor, x, y, escape_latex(text));
}

// The lowest value of a row is labeled at its left, and the highest at its right.
std::string render_dots(const Chart& chart, const ChartPanel& panel, const Axes& axes, Metric metric) {
  std::map<std::size_t, std::vector<PointValue>> values_by_row;
  std::string dots;
  for (const ChartPoint& point : panel.points) {
    const auto value = compute_point_value(chart, point, metric);
    if (!value) continue;
    values_by_row[point.row].push_back(*value);
    dots += fmt::format("\\addplot[only marks, {}] coordinates {{({:.5g},{})}};\n",
                        format_series_style(point.series, point.case_result->is_quoted()), value->value,
                        point.row);
  }
  std::string text;
  for (const auto& [row, values] : values_by_row) {
    const auto [low, high] = std::ranges::minmax(values, {}, &PointValue::value);
    const auto y = static_cast<double>(row);
    text += render_node("west", high.value, y, high.text + high.symbols);
    if (values.size() == 1) continue;
    text += render_node("east", low.value, y, low.text + low.symbols);
    text += fmt::format("\\draw[gray!50] (axis cs:{:.5g},{}) -- (axis cs:{:.5g},{});\n", low.value, row,
                        high.value, row);
  }
  for (const auto& [row, ratio] : panel.row_ratios)
    text += render_node("west", axes.values.max, static_cast<double>(row), ratio);
  return text + dots;
}

std::string render_curves(const Chart& chart, const ChartPanel& panel, const Axes& axes, Metric metric) {
  std::map<std::size_t, std::string> coordinates_by_series;
  std::string text;
  for (const ChartPoint& point : panel.points) {
    const auto value = compute_point_value(chart, point, metric);
    if (!value) continue;
    coordinates_by_series[point.series] += fmt::format(" ({:g},{:.5g})", point.x, value->value);
    if (!value->symbols.empty()) text += render_node("south", point.x, value->value, value->symbols);
  }
  for (const auto& [series, coordinates] : coordinates_by_series) {
    text +=
        fmt::format("\\addplot[{}] coordinates {{{} }};\n",
                    format_series_style(series, panel.points.front().case_result->is_quoted()), coordinates);
  }
  for (const ChartRule& rule : panel.rules) {
    text += fmt::format("\\draw[dashed, series{0}] (axis cs:{1:g},{2:g}) -- (axis cs:{1:g},{3:g});\n",
                        rule.series, rule.x, axes.values.min, axes.values.max);
    text += render_node("south east", rule.x, axes.values.min, rule.label);
  }
  return text;
}

std::string format_axis_options(const Chart& chart, const Axes& axes, Metric metric, bool is_first_column) {
  const std::string value_title = escape_latex(describe_value_axis(chart, metric));
  if (chart.rows.empty()) {
    return fmt::format(
        "log basis x=2, xmin={:g}, xmax={:g}, xlabel={{{}}}, ymode=log, ymin={:g}, ymax={:g}, {}",
        axes.x.min / 1.5, axes.x.max * 1.5, chart.x_title, axes.values.min, axes.values.max,
        is_first_column ? fmt::format("ylabel={{{}}}", value_title) : "yticklabels={}");
  }
  std::vector<std::string> labels;
  if (is_first_column) {
    for (const std::string& row : chart.rows) labels.push_back(fmt::format("{{{}}}", format_label(row)));
  }
  return fmt::format(
      "xmin={:g}, xmax={:g}, xlabel={{{}}}, y dir=reverse, ymin=-1, ymax={}, ytick={{{}}},\n  "
      "yticklabels={{{}}}",
      axes.values.min, axes.values.max, value_title, chart.rows.size(),
      fmt::join(std::views::iota(std::size_t{0}, chart.rows.size()), ","), fmt::join(labels, ","));
}

FloatPart render_panel_row(const Chart& chart, std::span<const ChartPanel> panels, const Axes& axes,
                           Metric metric) {
  std::string text = "\\begin{tikzpicture}\n";
  for (std::size_t column = 0; column < panels.size(); ++column) {
    const ChartPanel& panel = panels[column];
    text += fmt::format(
        "\\begin{{axis}}[atombench, xshift={:.1f}pt, width={:.1f}pt, height={:.1f}pt, title={{{}}},\n  "
        "xmode=log, {}]\n{}\\end{{axis}}\n",
        axes.panel_pitch * static_cast<double>(column), axes.panel_width, axes.height,
        format_label(panel.title), format_axis_options(chart, axes, metric, column == 0),
        chart.rows.empty() ? render_curves(chart, panel, axes, metric)
                           : render_dots(chart, panel, axes, metric));
  }
  return {text + "\\end{tikzpicture}", static_cast<std::size_t>(10 * (axes.height + decoration_height))};
}

// The colors, the axis style and the legend, which each page of a figure repeats.
std::string render_setup(const Chart& chart, const Axes& axes) {
  std::string text =
      "\\pgfplotsset{compat=1.16, atombench/.style={scale only axis, clip=false, grid=major, grid "
      "style={gray!15},\n"
      "  axis line style={gray}, tick style={draw=none}, tick label style={font=\\scriptsize},\n"
      "  label style={font=\\scriptsize}, title style={font=\\scriptsize, yshift=-5pt, align=center, " +
      fmt::format("text width={:.1f}pt", axes.panel_width) + "}}}\n";
  for (std::size_t series = 0; series < chart.series.size(); ++series) {
    text += fmt::format(
        "\\definecolor{{series{}}}{{HTML}}{{{}}}\\mbox{{\\tikz[baseline=-2pt]\\draw[{}] plot coordinates "
        "{{(0,0)}}; {}}}\\quad\n",
        series, get_series_color(series), format_series_style(series), format_label(chart.series[series]));
  }
  return text + "\\par\n";
}

}  // namespace

std::string render_pgfplots(std::span<const Chart> charts, Metric metric) {
  std::string text = "% Needs \\usepackage{pgfplots}.\n";
  FloatWriter floats;
  for (const Chart& chart : charts) {
    const Axes axes = compute_axes(chart, metric);
    Float figure{.kind = FloatKind::figure,
                 .label = std::string(get_name(chart.id)),
                 .caption = fmt::format("{}{}{}", get_chart_title(chart.id),
                                        chart.variant.empty() ? "" : ". ", chart.variant),
                 .setup = render_setup(chart, axes),
                 .notes = collect_chart_notes(chart, metric)};
    for (std::span remaining(chart.panels); !remaining.empty();) {
      const std::size_t count = std::min(chart.column_count, remaining.size());
      figure.parts.push_back(render_panel_row(chart, remaining.first(count), axes, metric));
      remaining = remaining.subspan(count);
    }
    text += floats.render(figure);
  }
  return text;
}

}  // namespace atombench
