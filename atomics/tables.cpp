#include "atomics/tables.hpp"

#include "core/workloads.hpp"

namespace atombench {
namespace {

std::string_view get_title(const Parameters& parameters) {
  if (parameters.measure == Measure::latency) return "Latency, idle";
  return parameters.measure == Measure::loaded_latency ? "Latency under contention" : "Atomics";
}

// Also true of the relaxed atomic_ref cases, which are the baselines of the others.
bool has_special_synchronization(const Parameters& parameters) {
  const Parameters relaxed =
      make_atomics_parameters(Op::add, Type::u32, parameters.space.value_or(Space::global), {}, {});
  return parameters.strategy || parameters.scope != relaxed.scope || parameters.ordering != relaxed.ordering;
}

bool is_latency(const CaseResult& row) { return get_quantity(row.parameters()) == Quantity::latency; }

// Each SM has its own shared memory, so its rate is given per SM.
bool is_per_sm_rate(const CaseResult& row) {
  return !is_latency(row) && row.parameters().space == Space::shared;
}

bool is_device_rate(const CaseResult& row) { return !is_latency(row) && !is_per_sm_rate(row); }

std::vector<ColumnSpec> make_rate_columns(const ValueColumn& per_cycle) {
  return {SummaryColumns::rate, per_cycle, ValueColumn{"attempts", "each", &Metrics::atomics_per_event},
          ImplementationColumn{}};
}

}  // namespace

BenchmarkTables make_atomics_tables() {
  return {.get_title = get_title,
          .group_by = select_parameters<&Parameters::space, &Parameters::returned, &Parameters::data>,
          .is_separate = has_special_synchronization,
          .case_tables = {
              {.includes = is_device_rate,
               .columns = make_rate_columns({"per", "cycle", &Metrics::events_per_clock})},
              {.includes = is_per_sm_rate,
               .columns = make_rate_columns({"per cycle", "per SM", &Metrics::events_per_clock_per_sm})},
              {.includes = is_latency,
               .columns = {ValueColumn{"cycles", "", &Record::latency_clocks},
                           ValueColumn{.heading = "ns", .field = &Metrics::latency_seconds, .scale = 1e-9},
                           ValueColumn{"95% CI", "±", &Metrics::uncertainty, NumberStyle::percent},
                           ImplementationColumn{}}}}};
}

}  // namespace atombench
