// One page about one GPU.
#include <fmt/format.h>

#include "report/tables/contention.hpp"
#include "report/tables/pivot.hpp"
#include "report/tables/strategies.hpp"
#include "report/tables/tables.hpp"

namespace atombench {
namespace {

bool has_common_type(const Parameters& parameters) {
  return parameters.type == Type::u32 || parameters.type == Type::f32 || parameters.type == Type::f64;
}

bool is_idle_latency(const Parameters& parameters) {
  return is_relaxed_add(parameters) && parameters.measure == Measure::latency && has_common_type(parameters);
}

template <Measure Selected>
bool is_global_ordering_case(const Parameters& parameters) {
  return is_ordering_case(parameters) && parameters.measure == Selected &&
         parameters.space == Space::global &&
         (Selected == Measure::latency || parameters.addresses == Addresses::per_thread());
}

void add_pivot_table(Document& document, const ResultSet& result_set, std::string_view title,
                     bool (*predicate)(const Parameters&), ExtractSeries extract_series, Metric metric) {
  Pivot pivot = make_pivot(title, select_cases({&result_set, 1}, predicate), extract_series, 1);
  if (pivot.series.size() < 2) return;
  for (const std::string& series : pivot.series) {
    pivot.keys.add({series}, pivot.rows, [&](const auto& row) {
      return make_speed_cell(row.contains(series) ? result_set.find(row.at(series)) : nullptr, metric);
    });
  }
  document.emplace_back(std::move(pivot.keys));
}

}  // namespace

void add_fact_sheet(Document& document, const ResultSet& result_set, const TableRegistry& registry) {
  if (result_set.result().origin != Origin::measured) return;
  add_header(document, result_set);
  ResultSet common_types = result_set;
  common_types.keep_cases_if(has_common_type);
  add_contention(document, common_types);
  add_pivot_table(document, result_set, "Idle latency, cycles", is_idle_latency,
                  extract_parameter<&Parameters::type>, Metric::per_clock);
  add_pivot_table(document, result_set, "Throughput by memory ordering, G/s",
                  is_global_ordering_case<Measure::throughput>, extract_ordering, Metric::rate);
  add_pivot_table(document, result_set, "Latency by memory ordering, cycles",
                  is_global_ordering_case<Measure::latency>, extract_ordering, Metric::per_clock);
  add_highlights(document, result_set, registry);
  add_ceilings(document, result_set);
}

}  // namespace atombench
