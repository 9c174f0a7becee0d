// Studies of the overheads that a timing includes. A CPU skips all of them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "core/workloads.hpp"
#include "harness/device_runner.hpp"

namespace atombench {

// One timer's measurement of a kernel of that duration or, without a duration, of the forum kernel.
Case make_timer_case(Timer timer, std::optional<double> nominal_seconds);

// Strategies that compute six sums and return them to the host.
enum class Reduction : std::uint8_t { naive, batched, graph, thrust, fused };

constexpr std::string_view get_name(Reduction reduction) {
  switch (reduction) {
    case Reduction::naive: return "naive";
    case Reduction::batched: return "batched";
    case Reduction::graph: return "graph";
    case Reduction::thrust: return "thrust";
    case Reduction::fused: return "fused";
  }
  return {};
}

Case make_reduction_case(Reduction reduction, std::uint64_t items);

enum class Cost : std::uint8_t {
  context,
  first_launch,
  allocate_small,
  release_small,
  allocate_large,
  release_large,
  launch,
  synchronize,
  round_trip
};

constexpr std::string_view get_name(Cost cost) {
  switch (cost) {
    case Cost::context: return "context";
    case Cost::first_launch: return "first-launch";
    case Cost::allocate_small: return "allocate-2MiB";
    case Cost::release_small: return "release-2MiB";
    case Cost::allocate_large: return "allocate-256MiB";
    case Cost::release_large: return "release-256MiB";
    case Cost::launch: return "launch";
    case Cost::synchronize: return "synchronize";
    case Cost::round_trip: return "launch-and-synchronize";
  }
  return {};
}

Case make_startup_case(Cost cost);

namespace overheads {

// The resolution of a timer, from measurements of many different durations: the largest whole number of
// nanoseconds that divides all of them.
double estimate_resolution(std::span<const double> seconds);

inline Parameters make_study_parameters(Study study, NamedEnum auto strategy) {
  return {.benchmark = Benchmark::overheads,
          .version = get_workload_version(Benchmark::overheads),
          .study = study,
          .strategy = std::string(get_name(strategy))};
}

// A case whose fixture is constructed as Kind(context, extra...).
template <class Kind, class... Extra>
Case make_gpu_case(const Parameters& parameters, Extra... extra) {
  return {.parameters = parameters, .prepare = [=](const Context& context) -> std::unique_ptr<Fixture> {
            if (context.device.kind != DeviceKind::gpu) throw Skipped("this study requires a GPU");
            return std::make_unique<Kind>(context, extra...);
          }};
}

double measure_host_seconds(const auto& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return get_seconds_since(start);
}

}  // namespace overheads
}  // namespace atombench
