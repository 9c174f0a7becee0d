// Cycles per operation of a dependent chain, from the threads' reports.
#pragma once

#include <span>
#include <vector>

#include "atomics/gpu/kernel.hpp"

namespace atombench::atomics {

struct LatencyStatistics {
  std::vector<double> cycles_by_measurement;
  std::vector<double> cycles_by_placement;

  // `reports` has one element per launch and thread, in that order.
  void add_measurement(std::span<const ThreadReport> reports, std::span<const unsigned> launch_rounds);
};

}  // namespace atombench::atomics
