#include "core/workloads.hpp"

#include <string>

namespace atombench {
namespace {

Parameters make_strategy_parameters(Benchmark benchmark, std::string_view strategy) {
  return {
      .benchmark = benchmark, .version = get_workload_version(benchmark), .strategy = std::string(strategy)};
}

Parameters make_sample_parameters(Benchmark benchmark, std::string_view strategy, Type type,
                                  Distribution distribution, std::uint64_t events) {
  Parameters parameters = make_strategy_parameters(benchmark, strategy);
  parameters.type = type;
  parameters.weighted = false;
  parameters.distribution = distribution;
  parameters.lo = 0;
  parameters.hi = 1;
  parameters.events = events;
  return parameters;
}

// The 2012 cases keep their first definition, with one aligned placement, so that they match the quoted
// results.
Parameters with_classic_version(Parameters parameters) {
  parameters.version = 1;
  return parameters;
}

}  // namespace

Parameters make_atomics_parameters(Op op, Type type, Space space, Addresses addresses, Layout layout) {
  return {.benchmark = Benchmark::atomics,
          .version = get_workload_version(Benchmark::atomics),
          .measure = Measure::throughput,
          .op = op,
          .space = space,
          .type = type,
          .scope = get_default_scope(space),
          .ordering = Ordering::relaxed,
          .returned = Returned::unused,
          .addresses = addresses,
          .layout = layout};
}

Parameters make_histogram_parameters(std::string_view strategy, Type type, std::uint64_t bins,
                                     Distribution distribution, std::uint64_t events) {
  Parameters parameters = make_sample_parameters(Benchmark::histogram, strategy, type, distribution, events);
  parameters.bins = bins;
  return parameters;
}

Parameters make_density_parameters(std::string_view strategy, Type type, std::uint64_t points,
                                   Distribution distribution, std::uint64_t events, double bandwidth) {
  Parameters parameters = make_sample_parameters(Benchmark::density, strategy, type, distribution, events);
  parameters.points = points;
  parameters.at = At::grid;
  parameters.bandwidth = bandwidth;
  return parameters;
}

Parameters make_classic_histogram(std::uint64_t bins) {
  return with_classic_version(
      make_histogram_parameters("global", Type::f32, bins, Distribution::uniform, classic::events));
}

Parameters make_classic_density(Type type) {
  return with_classic_version(make_density_parameters("direct", type, classic::points, Distribution::uniform,
                                                      classic::events, classic::bandwidth));
}

Parameters make_read_ceiling() { return make_strategy_parameters(Benchmark::ceiling, "read"); }

Parameters make_fma_ceiling(Type type) {
  Parameters parameters = make_strategy_parameters(Benchmark::ceiling, "fma");
  parameters.type = type;
  return parameters;
}

}  // namespace atombench
