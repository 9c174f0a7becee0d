#include "report/html/page.hpp"

#include <fmt/format.h>

#include <utility>

#include "report/formats/render.hpp"
#include "report/html/chart_data.hpp"
#include "report/html/scripts.hpp"
#include "report/tables/cells.hpp"

namespace atombench {
namespace {

// A section with more blocks shows only the titles of its tables at first.
constexpr std::size_t max_expanded_blocks = 3;

constexpr std::string_view page_head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>atombench</title>
<link rel="icon" href="data:,">
<style>
html { scroll-padding-top: 3rem; }
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2330; background: #fff; max-width: 76rem;
       margin: 0 auto; padding: 0 1.5rem 3rem; }
header { position: sticky; top: 0; z-index: 2000; background: #fff; padding: .5rem 0; border-bottom: 1px solid #bbc; }
h1 { display: inline; font-size: 20px; margin-right: 2rem; }
h2 { font-size: 18px; margin: 2rem 0 .5rem; }
#lead { margin-top: .5rem; }
#lead p { margin: .15rem 0; }
figure { margin: .8rem 0; }
.table, .plot { overflow: auto; }
section .plot { max-height: 60rem; }
figcaption { font-weight: 600; margin-bottom: .4rem; }
summary { cursor: pointer; }
details[open] { margin-bottom: 1rem; }
details[open] > summary { font-weight: 600; }
.table p { margin: .3rem 0; font-size: 13px; color: #566; }
table { border-collapse: collapse; border-block: 2px solid; font-variant-numeric: tabular-nums; }
th, td { padding: .15rem .6rem; text-align: left; white-space: nowrap; }
thead { border-bottom: 1px solid; font-size: 13px; }
th[colspan] { white-space: normal; text-align: center; border-bottom: 1px solid #bbc; }
tbody tr:nth-child(even of :not([hidden])) { background: #f4f6f9; }
nav ul { columns: 18rem; margin: 0; }
select { max-width: 100%; }
label { margin-right: 1rem; display: inline-block; }
fieldset { border: 1px solid #bbc; margin: 1rem 0; }
#filter { width: min(32rem, 90%); font: inherit; }
.figure { text-align: right; }
.quoted, .mixed, .predicted, tr:has(> .key.quoted) { font-style: italic; color: #7a5a14; }
.predicted { color: #0072b2; }
.noisy { background: #fdf0c8; }
.wrong { color: #b3261e; }
body:has([name=metric][value=rate]:not(:checked)) [data-metric=rate],
body:has([name=metric][value=per-bogogflop]:not(:checked)) [data-metric=per-bogogflop],
body:has([name=metric][value=per-clock]:not(:checked)) [data-metric=per-clock] { display: none; }
</style>
</head>
)";

constexpr std::string_view filter_input = R"(<p><label>Filter the tables of cases
<input id="filter" type="search" placeholder="for example: add f32 space=shared"></label> <output id="matches"></output></p>
)";

std::string render_metric_switch(Metric selected) {
  std::string text;
  for (const Metric metric : get_enum_values<Metric>()) {
    text += fmt::format(R"(<label><input type="radio" name="metric" value="{}"{}>{}</label>)", metric,
                        metric == selected ? " checked" : "",
                        metric == Metric::rate ? " raw" : get_normalization_suffix(metric));
  }
  return text;
}

std::string render_gpu_selector(std::span<const ResultSet> result_sets) {
  if (result_sets.size() < 2) return {};
  std::string text =
      R"(<fieldset id="gpus"><legend>GPUs: <button value="all">all</button> )"
      R"(<button value="measured">measured</button> <button value="none">none</button></legend>)";
  for (const ResultSet& result_set : result_sets) {
    text += fmt::format(R"(<label><input type="checkbox" checked data-origin="{}" value="{}"> {}</label>)",
                        result_set.result().origin, escape_html(result_set.name),
                        escape_html(format_cell(make_name_cell(result_set))));
  }
  return text + "</fieldset>\n";
}

// One element per metric, of which the style sheet shows the selected one, unless all are equal.
std::string render_metric_variants(const MakeDocument& make_document, bool may_collapse) {
  std::map<Metric, std::string> variants;
  for (const Metric metric : get_enum_values<Metric>()) {
    const Document document = make_document(metric);
    variants[metric] = render_html(document, may_collapse && document.size() > max_expanded_blocks);
  }
  const std::string& first = variants.begin()->second;
  if (std::ranges::all_of(variants, [&](const auto& entry) { return entry.second == first; })) return first;
  std::string text;
  for (const auto& [metric, html] : variants)
    text += fmt::format("<div data-metric=\"{}\">\n{}</div>\n", metric, html);
  return text;
}

// page.js fills this element.
std::string render_chart_container(ChartId chart_id) {
  return fmt::format("<figure data-chart=\"{}\"></figure>\n", chart_id);
}

struct Sections {
  std::string links;
  std::string html;

  void add(const std::string& id, std::string_view title, const std::string& content) {
    if (content.empty()) return;
    links += fmt::format("<li><a href=\"#{}\">{}</a></li>\n", id, title);
    html += fmt::format("<section id=\"{}\"><h2>{}</h2>\n{}</section>\n", id, title, content);
  }
};

std::string render_scripts(std::span<const Chart> charts) {
  return fmt::format(R"(<script id="charts" type="application/json">{}</script>
<script id="library">{}</script>
<script id="specifications">{}</script>
<script>{}</script>
)",
                     serialize_charts(charts), charts.empty() ? "" : chart_library(), charts_script(),
                     page_script());
}

}  // namespace

std::string render_page(const Page& page) {
  const auto charts = chart_library().empty() ? std::span<const Chart>() : std::span(page.charts);
  std::string lead = render_metric_variants(page.make_lead, false);
  if (charts.size() < page.charts.size())
    lead += "<p>This build of atombench has no chart library, so no charts.</p>\n";
  Sections sections;
  for (const ChartId chart_id : get_enum_values<ChartId>()) {
    if (!std::ranges::contains(charts, chart_id, &Chart::id)) continue;
    if (chart_id == ChartId::generations) {
      lead += render_chart_container(chart_id);
    } else {
      sections.add(fmt::format("chart-{}", chart_id), fmt::format("Chart: {}", get_chart_title(chart_id)),
                   render_chart_container(chart_id));
    }
  }
  bool has_filter = false;
  for (const PageSection& section : page.sections) {
    std::string content = render_metric_variants(section.make_document, true);
    if (content.contains("<details") && !std::exchange(has_filter, true)) content.insert(0, filter_input);
    sections.add(fmt::format("table-{}", section.id), section.title, content);
  }
  const std::string contents =
      sections.links.empty() ? ""
                             : fmt::format("<nav><h2>Contents</h2><ul>\n{}</ul></nav>\n", sections.links);
  return fmt::format(
      "{}<body>\n<header><h1>atombench</h1>{}</header>\n<div "
      "id=\"lead\">\n{}</div>\n{}{}{}{}</body>\n</html>\n",
      page_head, page.result_sets.empty() ? "" : render_metric_switch(page.metric), lead, contents,
      render_gpu_selector(page.result_sets), sections.html, render_scripts(charts));
}

}  // namespace atombench
