#include <fmt/format.h>

#include "report/charts/pgfplots.hpp"
#include "tests/report/reports.hpp"
#include "tests/support/temporary_directory.hpp"

using namespace atombench;
using namespace atombench::fixtures;
using namespace atombench::testing;

namespace {

// Compiles `body` in a two-column article. Content is not scaled, so whatever is too wide makes an overfull
// box.
std::string compile_article(std::string_view packages, const std::string& body) {
  const TemporaryDirectory directory;
  const auto source = directory.write(
      "paper.tex",
      fmt::format("\\documentclass[twocolumn]{{article}}\\usepackage{{{}}}\\def\\resizebox#1#2#3{{#3}}\n"
                  "\\begin{{document}}\n{}\\end{{document}}\n",
                  packages, body));
  const bool compiled = run_shell_command(
      fmt::format("cd {:?} && pdflatex -draftmode -halt-on-error paper.tex </dev/null >/dev/null",
                  source.parent_path().string()));
  std::string log = read_file(directory.path() / "paper.log");
  INFO(log);
  REQUIRE(compiled);
  return log;
}

bool has_latex_package(std::string_view name) {
  return run_shell_command(fmt::format("kpsewhich {}.sty >/dev/null 2>&1", name));
}

}  // namespace

TEST_CASE("each LaTeX table has a caption and a distinct label") {
  const std::string text =
      render_comparison({make_gpu_result()},
                        {.format = Format::latex, .table_ids = {TableId::generations, TableId::generations}});
  CHECK_THAT(text, has("\\caption{Generations: ") && has("\\label{tab:atombench-generations}") &&
                       has("\\label{tab:atombench-generations:2}"));
}

TEST_CASE("the stored generations table is one float, with its legend") {
  const std::string text = render_comparison(get_stored_results(), {.format = Format::latex});
  CHECK_THAT(text, !has("(continued)") && has("seibert"));
  CHECK(text.find("quoted, not measured") < text.find("\\end{table*}"));
}

TEST_CASE("LaTeX tables fit a two-column page") {
  if (!has_latex_package("booktabs")) SKIP("needs pdflatex and booktabs");
  const std::string stored = render_comparison(
      get_stored_results(), {.format = Format::latex, .table_ids = get_enum_values<TableId>()});
  CHECK_THAT(compile_article("booktabs", stored + render_all_reports(Format::latex)),
             !has("Overfull") && !has("Float too large"));
  CHECK_THAT(compile_article("booktabs", "\\noindent\\rule{300pt}{1pt}\n"), has("Overfull"));
}

TEST_CASE("every chart compiles as pgfplots, and fits a two-column page") {
  if (!has_latex_package("pgfplots")) SKIP("needs pdflatex and pgfplots");
  std::vector<ResultSet> result_sets = make_result_sets(get_stored_results());
  result_sets.emplace_back(make_gpu_result(hostile_name));
  sort_and_disambiguate(result_sets);
  std::string figures;
  for (const ChartId chart_id : get_enum_values<ChartId>()) {
    const std::vector<Chart> variants = make_charts({&chart_id, 1}, result_sets, make_options().tables);
    REQUIRE_FALSE(variants.empty());
    figures += render_pgfplots({variants.data(), 1}, Metric::per_bogogflop);
  }
  CHECK_THAT(figures, has("\\label{fig:atombench-generations}") && has("{2,183") && has("{L2}"));
  CHECK_THAT(compile_article("pgfplots", figures), !has("Overfull") && !has("Float too large"));
}

TEST_CASE("a chart needs cases, and a format that can draw it") {
  CHECK_THAT(render_comparison({make_gpu_result()}, {.charts = {ChartId::penalty}}),
             has("\\begin{axis}") && has("1,200$\\times$"));
  CHECK_THROWS_WITH(render_comparison({make_gpu_result()}, {.charts = {ChartId::latency}}),
                    has("no cases for the chart 'latency'"));
  CHECK_THROWS_WITH(
      render_comparison({make_gpu_result()}, {.format = Format::csv, .charts = {ChartId::penalty}}),
      has("but got 'csv'"));
}
