// How much a case may differ between two healthy runs. docs/regressions.md has the observed variation.
#pragma once

#include <cstdint>
#include <string_view>

#include "normalize/metrics.hpp"

namespace atombench {

// The physical cause of a case's variation between runs.
enum class Variability : std::uint8_t {
  steady,
  dram,        // the counters miss in the L2
  contention,  // the time depends on the order in which contending warps are scheduled
  cpu,         // a CPU strategy, which competes with other processes
  topology,    // the time depends on which SMs of the chip are enabled
  placement,   // the time depends on which L2 slices the counters map to
  platform,    // atomics or fences that leave the GPU
  host,        // the time is mostly the host's
};

constexpr std::string_view get_name(Variability variability) {
  switch (variability) {
    case Variability::steady: return "steady";
    case Variability::dram: return "dram";
    case Variability::contention: return "contention";
    case Variability::cpu: return "cpu";
    case Variability::topology: return "topology";
    case Variability::placement: return "placement";
    case Variability::platform: return "platform";
    case Variability::host: return "host";
  }
  return {};
}

// What two runs have in common. Without a UUID, their GPUs count as different.
enum class Pairing : std::uint8_t { same_gpu, same_cpu_model, different_cpu_model };

Pairing get_pairing(const Result& reference, const Result& candidate);

struct Tolerance {
  Variability variability{};
  double loss = 0;  // a fraction of the faster run's speed

  [[nodiscard]] bool covers(double speed_ratio) const {
    return speed_ratio >= 1 - loss && speed_ratio * (1 - loss) <= 1;
  }
};

Tolerance get_class_tolerance(Variability variability, Pairing pairing);

// The tolerance for `speed_ratio`, the speed of `candidate` divided by that of `reference`. Both are measured
// records with a time, not merged ones. Noise and disturbances in `candidate` do not widen the tolerance,
// because they are symptoms of a throttled GPU.
Tolerance compute_tolerance(const CaseResult& reference, const CaseResult& candidate, double speed_ratio,
                            Pairing pairing);

}  // namespace atombench
