#include "report/html/chart_data.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "report/formats/text.hpp"

namespace atombench {
namespace {

using nlohmann::json;

json serialize_texts(const std::vector<std::string>& texts) {
  json array = json::array();
  for (const std::string& text : texts) array.push_back(make_printable(text));
  return array;
}

json serialize_point(const Chart& chart, const ChartPoint& point) {
  json object{{"gpu", make_printable(point.result_set->name)},
              {"isQuoted", point.case_result->is_quoted()},
              {"series", point.series},
              {"row", point.row},
              {"x", point.x}};
  for (const Metric metric : get_enum_values<Metric>()) {
    if (const auto value = compute_point_value(chart, point, metric)) {
      object[get_name(metric)] = {{"value", value->value}, {"label", value->text + value->symbols}};
      object["symbols"] = value->symbols;
    }
  }
  return object;
}

json serialize_panel(const Chart& chart, const ChartPanel& panel) {
  json object{{"title", make_printable(panel.title)},
              {"gpu", panel.result_set ? json(make_printable(panel.result_set->name)) : json()},
              {"points", json::array()},
              {"rules", json::array()},
              {"ratios", json::array()}};
  for (const ChartPoint& point : panel.points) object["points"].push_back(serialize_point(chart, point));
  for (const auto& [x, series, label] : panel.rules)
    object["rules"].push_back({{"x", x}, {"series", series}, {"label", label}});
  for (const auto& [row, label] : panel.row_ratios)
    object["ratios"].push_back({{"row", row}, {"label", label}});
  return object;
}

json serialize_chart(const Chart& chart) {
  json object{{"id", get_name(chart.id)},
              {"title", get_chart_title(chart.id)},
              {"variant", make_printable(chart.variant)},
              {"series", serialize_texts(chart.series)},
              {"rows", serialize_texts(chart.rows)},
              {"xTitle", chart.x_title},
              {"columnCount", chart.column_count}};
  for (std::size_t series = 0; series < chart.series.size(); ++series)
    object["colors"].push_back(fmt::format("#{}", get_series_color(series)));
  for (const ChartPanel& panel : chart.panels) object["panels"].push_back(serialize_panel(chart, panel));
  for (const Metric metric : get_enum_values<Metric>()) {
    object[get_name(metric)] = {{"valueTitle", describe_value_axis(chart, metric)},
                                {"notes", serialize_texts(collect_chart_notes(chart, metric))}};
  }
  return object;
}

}  // namespace

std::string serialize_charts(std::span<const Chart> charts) {
  json array = json::array();
  for (const Chart& chart : charts) array.push_back(serialize_chart(chart));
  std::string text;
  for (const char byte : array.dump()) text += byte == '<' ? "\\u003c" : std::string_view(&byte, 1);
  return text;
}

}  // namespace atombench
