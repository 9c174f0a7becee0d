#include "density/tables.hpp"

namespace atombench {
namespace {

std::optional<Parameters> get_f32_case(const Parameters& parameters) {
  if (parameters.type != Type::f64) return std::nullopt;
  Parameters single = parameters;
  single.type = Type::f32;
  return single;
}

}  // namespace

BenchmarkTables make_density_tables() {
  using P = Parameters;
  const CaseTableSpec times{
      .title = "Density times",
      .columns = {SummaryColumns::time,
                  ValueColumn{"samples", "M/s", &Metrics::events_per_s, NumberStyle::number, 1e6},
                  error_column}};
  const CaseTableSpec all_pairs{
      .title = "Density over all pairs",
      .includes = [](const CaseResult& row) { return row.metrics.pairs_per_s.has_value(); },
      .columns = {
          ValueColumn{"pairs", "G/s", &Metrics::pairs_per_s, NumberStyle::number, 1e9},
          ValueColumn{.heading = "efficiency",
                      .field = &Metrics::efficiency,
                      .note = "Efficiency: millions of pairs per second per BogoGFLOP."},
          RatioColumn{.heading = "f32 ÷", .unit = "f64", .get_reference = get_f32_case, .reciprocal = true},
          flops_column, fma_share_column}};
  const CaseTableSpec scatter{
      .title = "Density by atomic adds",
      .includes = [](const CaseResult& row) { return row.metrics.atomics_per_s.has_value(); },
      .columns = {ValueColumn{"atomics", "G/s", &Metrics::atomics_per_s, NumberStyle::number, 1e9},
                  ValueColumn{"atomics", "per sample", &Metrics::atomics_per_event}}};
  return {.get_title = [](const Parameters&) -> std::string_view { return "Density"; },
          .group_by = select_parameters<&P::weighted, &P::weights, &P::data, &P::lo, &P::hi, &P::transfer>,
          .rate_prefix = {"M", 1e6},
          .case_tables = {times, all_pairs, scatter},
          .strategy_table = StrategyTableSpec{.rate_unit = "samples/s",
                                              .order = {"direct", "scatter", "tuned", "fast"},
                                              .naive = {"scatter"},
                                              .is_highlight = is_basic_workload}};
}

}  // namespace atombench
