// Charts, independent of the renderer. They point into their result sets, which must outlive them.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "compare/result_set.hpp"
#include "report/document.hpp"
#include "report/options.hpp"

namespace atombench {

enum class ChartId : std::uint8_t { generations, contention, penalty, latency, ordering, bins, precision };

constexpr std::string_view get_name(ChartId chart_id) {
  switch (chart_id) {
    case ChartId::generations: return "generations";
    case ChartId::contention: return "contention";
    case ChartId::penalty: return "penalty";
    case ChartId::latency: return "latency";
    case ChartId::ordering: return "ordering";
    case ChartId::bins: return "bins";
    case ChartId::precision: return "precision";
  }
  return {};
}

std::string_view get_chart_title(ChartId chart_id);

struct ChartPoint {
  const ResultSet* result_set = nullptr;
  const CaseResult* case_result = nullptr;
  std::size_t series = 0;  // an index into Chart::series
  std::size_t row = 0;     // in a dot plot, an index into Chart::rows
  double x = 0;            // in a line plot
};

// A vertical line in a line plot.
struct ChartRule {
  double x = 0;
  std::size_t series = 0;
  std::string label;
};

struct ChartPanel {
  std::string title;
  const ResultSet* result_set = nullptr;  // if the panel is for one GPU
  std::vector<ChartPoint> points;         // in a line plot, in ascending x within a series
  std::vector<ChartRule> rules;
  std::map<std::size_t, std::string> row_ratios;
};

// A dot plot, with the speed on a logarithmic x axis, if it has `rows`; otherwise a line plot with
// logarithmic axes. All panels have the same axes.
struct Chart {
  ChartId id{};
  std::string variant;  // the parameters that distinguish charts with the same id
  std::vector<std::string> series;
  std::vector<std::string> rows;
  std::string x_title;
  std::size_t column_count = 1;
  std::vector<ChartPanel> panels;
  UnitPrefix rate_prefix;
  std::vector<std::string> notes;
};

// Every variant of each chart for which `result_sets` have figures. Among line plots, the one with most
// points is first.
std::vector<Chart> make_charts(std::span<const ChartId> chart_ids, std::span<const ResultSet> result_sets,
                               const TableRegistry& registry);

// Okabe and Ito's palette, which color-blind readers can distinguish, as RRGGBB.
std::string_view get_series_color(std::size_t series);

// A point's value in one metric. Empty if it has none, or none that a logarithmic axis can show.
struct PointValue {
  double value = 0;
  std::string text;
  std::string symbols;  // of its marks
};
std::optional<PointValue> compute_point_value(const Chart& chart, const ChartPoint& point, Metric metric);

std::string describe_value_axis(const Chart& chart, Metric metric);

// Chart::notes, the legend of the marks, the cases that are not drawn, and the sources.
std::vector<std::string> collect_chart_notes(const Chart& chart, Metric metric);

}  // namespace atombench
