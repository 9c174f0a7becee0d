#include "atomics/gpu/latency.hpp"

namespace atombench::atomics {

void LatencyStatistics::add_measurement(std::span<const ThreadReport> reports,
                                        std::span<const unsigned> launch_rounds) {
  const std::size_t thread_count = reports.size() / launch_rounds.size();
  double total_cycles = 0;
  double total_rounds = 0;
  for (std::size_t launch = 0; launch < launch_rounds.size(); ++launch) {
    const double mean_cycles =
        sum_reports<double>(reports.subspan(launch * thread_count, thread_count), &ThreadReport::cycles) /
        static_cast<double>(thread_count);
    cycles_by_placement.push_back(mean_cycles / launch_rounds[launch]);
    total_cycles += mean_cycles;
    total_rounds += launch_rounds[launch];
  }
  cycles_by_measurement.push_back(total_cycles / total_rounds);
}

}  // namespace atombench::atomics
