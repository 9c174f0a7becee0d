// Charts with one row per GPU or per case.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "core/containers.hpp"
#include "report/charts/builders.hpp"
#include "report/tables/generations.hpp"
#include "report/tables/pivot.hpp"

namespace atombench {
namespace {

// More rows do not fit a page.
constexpr std::size_t max_rows = 48;

std::string format_row_name(const Table& keys, std::size_t row) {
  std::vector<std::string> terms;
  for (const auto& [head, cells] : keys.columns) {
    const std::string& text = cells[row].text;
    if (text.empty()) continue;
    const bool needs_name = text.front() <= '9' || head.heading == "addresses" || head.heading == "scope";
    terms.push_back(needs_name ? fmt::format("{}={}", head.heading, text) : text);
  }
  return fmt::to_string(fmt::join(terms, " "));
}

// One panel per GPU. A row also shows the ratio of its fastest case to its slowest.
Chart make_dot_chart(ChartId chart_id, ResultSets result_sets, const Pivot& pivot) {
  Chart chart{.id = chart_id, .variant = pivot.keys.title, .series = pivot.series, .column_count = 2};
  const GpuRows gpus =
      select_gpus(chart, result_sets, to_vector(pivot.rows | std::views::join | std::views::values));
  std::vector<std::map<std::string, Parameters>> rows;
  for (std::size_t row = 0; row < pivot.rows.size(); ++row) {
    const Cases cases = to_vector(pivot.rows[row] | std::views::values);
    if (std::ranges::all_of(gpus,
                            [&](const ResultSet* gpu) { return get_case_results(*gpu, cases).empty(); }))
      continue;
    if (rows.size() == max_rows) {
      add_limit_note(chart, max_rows, "rows");
      break;
    }
    rows.push_back(pivot.rows[row]);
    chart.rows.push_back(format_row_name(pivot.keys, row));
  }
  for (const ResultSet* gpu : gpus) {
    ChartPanel panel{format_cell(make_name_cell(*gpu)), gpu};
    for (std::size_t row = 0; row < rows.size(); ++row) {
      std::vector<const CaseResult*> timed;
      for (const auto& [series, parameters] : rows[row]) {
        const CaseResult* const case_result = gpu->find(parameters);
        if (case_result == nullptr) continue;
        panel.points.push_back({gpu, case_result, find_or_add(chart.series, series), row});
        if (case_result->is_valid()) timed.push_back(case_result);
      }
      if (timed.size() < 2) continue;
      const auto [slowest, fastest] =
          std::ranges::minmax(timed, {}, [](const CaseResult* one) { return compute_speed(*one); });
      panel.row_ratios[row] = format_cell(make_ratio_cell(fastest, slowest));
    }
    chart.panels.push_back(std::move(panel));
  }
  chart.notes.emplace_back(
      "At the right of a row: the speed of its fastest case divided by that of its slowest.");
  return chart;
}

bool is_penalty_case(const Parameters& parameters) {
  return is_relaxed_add(parameters) && parameters.measure == Measure::throughput &&
         parameters.returned == Returned::unused && parameters.layout == Layout::packed &&
         (parameters.addresses == Addresses{1} || parameters.addresses == Addresses::per_thread());
}

// In this chart and in the latency chart, the scope follows from the memory space.
std::string extract_sharing(Parameters& parameters) {
  parameters.scope.reset();
  return std::exchange(parameters.addresses, {}) == Addresses{1} ? "one address" : "one address per thread";
}

bool is_latency_case(const Parameters& parameters) {
  return is_relaxed_add(parameters) && get_quantity(parameters) == Quantity::latency &&
         (parameters.type == Type::u32 || parameters.type == Type::f32);
}

std::string extract_load(Parameters& parameters) {
  parameters.scope.reset();
  return std::exchange(parameters.measure, {}) == Measure::latency ? "idle" : "under contention";
}

}  // namespace

Chart make_generations_chart(ResultSets result_sets) {
  constexpr std::array panel_titles{std::pair{AddressSharing::same_address, "One address"},
                                    std::pair{AddressSharing::classic_bins, "200 bins in 800 bytes"},
                                    std::pair{AddressSharing::independent, "One address per thread"}};
  Chart chart{.id = ChartId::generations};
  for (const auto& [sharing, title] : panel_titles) chart.panels.push_back({.title = title});
  for (const ResultSet& result_set : result_sets) {
    bool has_point = false;
    for (const GenerationsWorkload& workload : get_generations_workloads()) {
      const CaseResult* const case_result = result_set.find(workload.parameters);
      if (case_result == nullptr || workload.parameters.space == Space::shared) continue;
      if (chart.rows.size() == max_rows) {
        add_limit_note(chart, max_rows, "GPUs");
        break;
      }
      const auto panel_index =
          std::ranges::find_if(panel_titles,
                               [&](const auto& entry) { return entry.first == workload.sharing; }) -
          panel_titles.begin();
      chart.panels[static_cast<std::size_t>(panel_index)].points.push_back(
          {&result_set, case_result, find_or_add(chart.series, std::string(workload.operation)),
           chart.rows.size()});
      has_point = true;
    }
    const std::string architecture = get_architecture_name(result_set);
    if (has_point)
      chart.rows.push_back(format_cell(make_name_cell(result_set)) +
                           (architecture.empty() ? "" : ", " + architecture));
  }
  std::erase_if(chart.panels, [](const ChartPanel& panel) { return panel.points.empty(); });
  chart.column_count = chart.panels.size();
  return chart;
}

Chart make_penalty_chart(ResultSets result_sets) {
  return make_dot_chart(
      ChartId::penalty, result_sets,
      make_pivot("Atomics", select_cases(result_sets, is_penalty_case), extract_sharing, 2));
}

Chart make_latency_chart(ResultSets result_sets) {
  Cases cases = select_cases(result_sets, is_latency_case);
  std::ranges::stable_sort(cases, std::less{}, select_parameters<&Parameters::space, &Parameters::type>);
  return make_dot_chart(ChartId::latency, result_sets, make_pivot("Atomics", cases, extract_load, 1));
}

std::vector<Chart> make_ordering_charts(ResultSets result_sets) {
  std::vector<Chart> charts;
  for (const Cases& cases : group_parameters(select_cases(result_sets, is_ordering_case), {})) {
    charts.push_back(make_dot_chart(ChartId::ordering, result_sets,
                                    make_pivot(get_group_title(cases.front()), cases, extract_ordering, 2)));
  }
  return charts;
}

std::vector<Chart> make_precision_charts(ResultSets result_sets, const TableRegistry& registry) {
  const Cases floats = select_cases(result_sets, [](const Parameters& parameters) {
    return (parameters.type == Type::f32 || parameters.type == Type::f64) &&
           get_quantity(parameters) == Quantity::events;
  });
  // A benchmark may give each type its own table, but a row needs both.
  std::map<std::tuple<Benchmark, int, Parameters>, Cases> groups;
  for (const Parameters& parameters : floats) {
    Parameters key = get_tables(registry, parameters.benchmark).group_by(parameters);
    key.type.reset();
    groups[{parameters.benchmark, parameters.version, key}].push_back(parameters);
  }
  std::vector<Chart> charts;
  for (const auto& [key, cases] : groups) {
    charts.push_back(make_dot_chart(ChartId::precision, result_sets,
                                    make_pivot(get_group_title(cases.front(), registry), cases,
                                               extract_parameter<&Parameters::type>, 2)));
    charts.back().rate_prefix = get_tables(registry, cases.front().benchmark).rate_prefix;
  }
  return charts;
}

}  // namespace atombench
