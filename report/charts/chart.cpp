// What the renderers derive from a chart.
#include "report/charts/chart.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <ranges>

#include "report/tables/cells.hpp"

namespace atombench {
namespace {

auto get_points(const Chart& chart) {
  return chart.panels | std::views::transform(&ChartPanel::points) | std::views::join;
}

// The GPU's name has the mark of a quoted figure. Timing a prefix does not change a rate.
Marks get_point_marks(const ChartPoint& point) {
  Marks marks = get_marks(*point.case_result);
  marks.erase(Mark::quoted);
  marks.erase(Mark::prefix);
  return marks;
}

}  // namespace

std::string_view get_chart_title(ChartId chart_id) {
  switch (chart_id) {
    case ChartId::generations: return "Global atomic adds across generations";
    case ChartId::contention: return "Contention: rate against addresses";
    case ChartId::penalty: return "The same-address penalty";
    case ChartId::latency: return "Latency";
    case ChartId::ordering: return "The cost of memory ordering";
    case ChartId::bins: return "Histogram rate against bins";
    case ChartId::precision: return "f32 against f64";
  }
  return {};
}

std::string_view get_series_color(std::size_t series) {
  constexpr std::array palette{"D55E00", "0072B2", "009E73", "E69F00",
                               "CC79A7", "56B4E9", "000000", "999999"};
  return palette.at(series % palette.size());
}

std::optional<PointValue> compute_point_value(const Chart& chart, const ChartPoint& point, Metric metric) {
  const CaseResult& case_result = *point.case_result;
  const Figure value = compute_displayed_speed(
      case_result, metric, get_speed_unit(case_result.parameters(), metric, chart.rate_prefix));
  if (!value || !std::isnormal(*value)) return std::nullopt;
  return PointValue{*value, format_number(value), format_cell({.marks = get_point_marks(point)})};
}

std::string describe_value_axis(const Chart& chart, Metric metric) {
  auto points = get_points(chart);
  return describe_unit((*points.begin()).case_result->parameters(), metric, chart.rate_prefix);
}

std::vector<std::string> collect_chart_notes(const Chart& chart, Metric metric) {
  Marks marks;
  std::set<const ResultSet*> result_sets;
  std::map<std::string, std::size_t> omitted_counts;
  for (const ChartPoint& point : get_points(chart)) {
    result_sets.insert(point.result_set);
    if (compute_point_value(chart, point, metric)) {
      marks.merge(get_point_marks(point));
    } else {
      const CaseResult& omitted = *point.case_result;
      ++omitted_counts[omitted.metrics.seconds ? "no figure in this metric"
                                               : fmt::to_string(omitted.record->outcome)];
    }
  }
  std::set<std::string> sources;
  for (const ResultSet* result_set : result_sets) {
    marks.merge(make_name_cell(*result_set).marks);
    if (result_set->result().origin == Origin::quoted)
      sources.insert(result_set->result().source.value_or(""));
  }
  std::vector<std::string> notes = chart.notes;
  if (!marks.empty())
    notes.push_back(format_legend(marks) + (sources.empty() ? "" : " Quoted points are hollow."));
  for (const auto& [reason, count] : omitted_counts)
    notes.push_back(fmt::format("Not drawn: {} ({}).", format_quantity(count, "case"), reason));
  for (const std::string& source : sources) notes.push_back(fmt::format("Quoted from {}.", source));
  return notes;
}

}  // namespace atombench
