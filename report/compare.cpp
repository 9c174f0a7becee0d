#include "report/compare.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <stdexcept>

#include "report/charts/pgfplots.hpp"
#include "report/formats/data.hpp"
#include "report/formats/render.hpp"
#include "report/html/page.hpp"
#include "report/tables/architecture.hpp"
#include "report/tables/contention.hpp"
#include "report/tables/generations.hpp"
#include "report/tables/strategies.hpp"
#include "report/tables/tables.hpp"

namespace atombench {
namespace {

// By default, up to this many cases are listed even without a filter.
constexpr std::size_t max_listed_cases = 40;

// Calls add_tables(document, result_set) for each result set, and puts its name in the titles of its tables.
void add_per_result_set(Document& document, std::span<const ResultSet> result_sets, const auto& add_tables) {
  for (const ResultSet& result_set : result_sets) {
    const std::size_t first_block = document.size();
    add_tables(document, result_set);
    for (Block& block : std::span(document).subspan(first_block)) {
      if (auto* const table = std::get_if<Table>(&block)) {
        table->title.insert(0, result_set.name + ". ");
        table->result_sets.insert(result_set.name);
      }
    }
  }
}

void add_devices(Document& document, std::span<const ResultSet> result_sets) {
  std::vector<Device> devices;
  for (const ResultSet& result_set : result_sets) devices.push_back(result_set.result().device);
  Table table = make_devices_table(devices);
  table.title = "Devices";
  for (std::size_t row = 0; row < result_sets.size(); ++row) {
    table.columns.front().cells[row] = make_name_cell(result_sets[row]);
    table.result_sets.insert(result_sets[row].name);
  }
  document.emplace_back(std::move(table));
}

void add_changes(Document& document, const Comparison& comparison, const TableRegistry& registry) {
  for (const RunPair& pair : make_run_pairs(comparison.result_sets, comparison.baseline)) {
    add_verdicts(document, pair, comparison.metric, registry);
    add_change_summary(document, pair, comparison.metric);
  }
}

void add_tables(Document& document, TableId table_id, const Comparison& comparison,
                const ReportOptions& options) {
  const std::span<const ResultSet> result_sets = comparison.result_sets;
  const TableRegistry& registry = options.tables;
  const auto bind_registry = [&](auto add) {
    return [&registry, add](Document& target, const ResultSet& result_set) {
      add(target, result_set, registry);
    };
  };
  switch (table_id) {
    case TableId::generations:
      // The page has a metric switch.
      add_generations(
          document, comparison,
          options.format == Format::html ? std::vector{comparison.metric} : get_enum_values<Metric>());
      break;
    case TableId::short_generations:
      add_short_generations(document, comparison, [](const ResultSet&) { return false; });
      break;
    case TableId::devices: add_devices(document, result_sets); break;
    case TableId::classic_histogram: add_classic_histograms(document, comparison); break;
    case TableId::classic_density: add_classic_densities(document, comparison); break;
    case TableId::bare_adds: add_bare_adds(document, comparison); break;
    case TableId::cases: add_matrix(document, comparison, registry); break;
    case TableId::changes: add_changes(document, comparison, registry); break;
    case TableId::outliers: add_per_result_set(document, result_sets, add_outliers); break;
    case TableId::facts:
      for (const ResultSet& result_set : result_sets) add_fact_sheet(document, result_set, registry);
      break;
    case TableId::contention: add_per_result_set(document, result_sets, add_contention); break;
    case TableId::architecture: add_architecture(document, result_sets); break;
    case TableId::winners: add_per_result_set(document, result_sets, bind_registry(add_winners)); break;
    case TableId::details:
      add_per_result_set(document, result_sets, bind_registry(add_details));
      add_cpu_comparisons(document, result_sets, registry);
      break;
  }
}

Document make_document(const Comparison& comparison, const std::vector<TableId>& table_ids,
                       const ReportOptions& options) {
  Document document;
  for (const TableId table_id : table_ids) add_tables(document, table_id, comparison, options);
  // The short form refers to the full table for its sources, except in a paper.
  const bool is_short =
      table_ids == std::vector{TableId::short_generations} && options.format != Format::latex;
  add_provenance(document, comparison.result_sets, is_short ? Sources::omitted : Sources::listed);
  return document;
}

bool is_single_run(const Comparison& comparison) {
  const ResultSet& first = comparison.result_sets.front();
  return comparison.result_sets.size() == 1 && first.runs == 1 && comparison.metric == Metric::rate &&
         first.result().origin == Origin::measured;
}

bool are_all_paired(const Comparison& comparison) {
  return comparison.result_sets.size() ==
         2 * make_run_pairs(comparison.result_sets, comparison.baseline).size();
}

TableId choose_case_tables(const Comparison& comparison) {
  return is_single_run(comparison) ? TableId::details : TableId::cases;
}

std::size_t count_distinct_cases(std::span<const ResultSet> result_sets) {
  std::set<Parameters> cases;
  for (const ResultSet& result_set : result_sets) {
    for (const CaseResult& case_result : result_set.case_results()) cases.insert(case_result.parameters());
  }
  return cases.size();
}

// Fits two screens, unless the user selected cases or there is nothing else to show.
Document make_default_document(const Comparison& comparison, const ReportOptions& options) {
  if (are_all_paired(comparison))
    return make_document(comparison, {TableId::changes, TableId::outliers}, options);
  const TableId case_tables = choose_case_tables(comparison);
  if (comparison.is_filtered) return make_document(comparison, {case_tables, TableId::outliers}, options);
  const std::size_t case_count = count_distinct_cases(comparison.result_sets);
  const TableId overview = is_single_run(comparison) ? TableId::facts : TableId::generations;
  if (case_count <= max_listed_cases || make_document(comparison, {TableId::generations}, options).empty())
    return make_document(comparison, {TableId::generations, case_tables, TableId::outliers}, options);
  Document document = make_document(comparison, {overview, TableId::outliers}, options);
  if (options.format == Format::table) {
    document.emplace_back(
        Paragraph{fmt::format("Select among all {} with --where, or list them with --table {}.",
                              format_quantity(case_count, "case"), case_tables)});
  }
  return document;
}

std::string_view get_section_title(TableId table_id) {
  switch (table_id) {
    case TableId::generations: return "Generations";
    case TableId::short_generations: return "One GPU per architecture";
    case TableId::devices: return "Devices";
    case TableId::classic_histogram: return "The 2012 histogram";
    case TableId::classic_density: return "The 2012 density";
    case TableId::bare_adds: return "Bare f32 adds";
    case TableId::cases:
    case TableId::details: return "All cases";
    case TableId::changes: return "Changes between runs";
    case TableId::outliers: return "Outliers";
    case TableId::facts: return "Fact sheets";
    case TableId::contention: return "Same address against independent addresses";
    case TableId::architecture: return "Architecture";
    case TableId::winners: return "Strategies";
  }
  return {};
}

std::string render_comparison_page(const Comparison& comparison, std::vector<TableId> table_ids,
                                   const ReportOptions& options) {
  if (table_ids.empty() && comparison.charts.empty()) {
    table_ids = {TableId::generations,     TableId::architecture,          TableId::devices,
                 TableId::classic_density, choose_case_tables(comparison), TableId::changes,
                 TableId::outliers};
  }
  const std::vector<ChartId> chart_ids =
      comparison.charts.empty() ? get_enum_values<ChartId>() : comparison.charts;
  Page page{.result_sets = comparison.result_sets,
            .metric = comparison.metric,
            .make_lead =
                [&](Metric metric) {
                  Document findings;
                  add_findings(findings, comparison.result_sets, metric);
                  return findings;
                },
            .charts = make_charts(chart_ids, comparison.result_sets, options.tables)};
  for (const TableId table_id : table_ids) {
    page.sections.push_back({get_name(table_id), get_section_title(table_id), [&, table_id](Metric metric) {
                               Comparison in_metric = comparison;
                               in_metric.metric = metric;
                               return make_document(in_metric, {table_id}, options);
                             }});
  }
  return render_page(page);
}

std::string render_figures(const Comparison& comparison, const TableRegistry& registry) {
  const std::vector<Chart> charts = make_charts(comparison.charts, comparison.result_sets, registry);
  for (const ChartId chart_id : comparison.charts) {
    if (!std::ranges::contains(charts, chart_id, &Chart::id))
      throw std::runtime_error(
          fmt::format("the selected results have no cases for the chart '{}'", chart_id));
  }
  return render_pgfplots(charts, comparison.metric);
}

}  // namespace

std::string report_comparison(const Comparison& comparison, std::vector<TableId> table_ids,
                              const ReportOptions& options) {
  if (options.format == Format::html)
    return render_comparison_page(comparison, std::move(table_ids), options);
  if (!comparison.charts.empty()) {
    if (options.format != Format::latex && options.format != Format::table)
      throw std::runtime_error(
          fmt::format("--chart: expected --format latex or html, but got '{}'", options.format));
    const std::string tables =
        table_ids.empty() ? "" : render_latex(make_document(comparison, table_ids, options));
    return tables + render_figures(comparison, options.tables);
  }
  if (is_data_format(options.format)) return format_comparison_rows(comparison, options.format);
  const Document document = table_ids.empty() ? make_default_document(comparison, options)
                                              : make_document(comparison, table_ids, options);
  if (document.empty())
    throw std::runtime_error(
        fmt::format("the selected results hold nothing for: {}", fmt::join(table_ids, ", ")));
  return render_document(document, options);
}

}  // namespace atombench
