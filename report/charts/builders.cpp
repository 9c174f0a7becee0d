#include "report/charts/builders.hpp"

#include <fmt/format.h>

#include "core/containers.hpp"

namespace atombench {
namespace {

// More make a report too long to read and slow to draw.
constexpr std::size_t max_gpus = 32;
constexpr std::size_t max_variants = 24;

std::vector<Chart> make_variants(ChartId chart_id, ResultSets result_sets, const TableRegistry& registry) {
  switch (chart_id) {
    case ChartId::generations: return {make_generations_chart(result_sets)};
    case ChartId::contention: return make_contention_charts(result_sets);
    case ChartId::penalty: return {make_penalty_chart(result_sets)};
    case ChartId::latency: return {make_latency_chart(result_sets)};
    case ChartId::ordering: return make_ordering_charts(result_sets);
    case ChartId::bins: return make_bins_charts(result_sets);
    case ChartId::precision: return make_precision_charts(result_sets, registry);
  }
  return {};
}

std::size_t count_points(const Chart& chart) {
  std::size_t count = 0;
  for (const ChartPanel& panel : chart.panels) count += panel.points.size();
  return count;
}

}  // namespace

std::size_t find_or_add(std::vector<std::string>& names, const std::string& name) {
  const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (index == names.size()) names.push_back(name);
  return index;
}

void add_limit_note(Chart& chart, std::size_t limit, std::string_view noun) {
  find_or_add(
      chart.notes,
      fmt::format("Only the first {} {} are drawn; select others with --card or --where.", limit, noun));
}

GpuRows select_gpus(Chart& chart, ResultSets result_sets, const Cases& cases) {
  GpuRows gpus;
  for (const ResultSet& result_set : result_sets) {
    if (std::ranges::any_of(get_case_results(result_set, cases), &CaseResult::is_valid))
      gpus.push_back(&result_set);
  }
  const auto is_quoted = [](const ResultSet* gpu) { return gpu->result().origin == Origin::quoted; };
  if (!std::ranges::all_of(gpus, is_quoted)) std::erase_if(gpus, is_quoted);
  if (gpus.size() > max_gpus) {
    gpus.resize(max_gpus);
    add_limit_note(chart, max_gpus, "GPUs");
  }
  return gpus;
}

std::vector<Chart> make_charts(std::span<const ChartId> chart_ids, std::span<const ResultSet> result_sets,
                               const TableRegistry& registry) {
  std::vector<Chart> charts;
  for (const ChartId chart_id : chart_ids) {
    std::vector<Chart> variants = make_variants(chart_id, result_sets, registry);
    std::erase_if(variants, [](const Chart& chart) { return count_points(chart) == 0; });
    if (chart_id == ChartId::contention || chart_id == ChartId::bins)
      std::ranges::stable_sort(variants, std::greater{}, count_points);
    if (variants.size() > max_variants) {
      variants.resize(max_variants);
      add_limit_note(variants.front(), max_variants, "variants of this chart");
    }
    append_range(charts, variants | std::views::as_rvalue);
  }
  return charts;
}

}  // namespace atombench
