// The memory of a LaunchSpec, and its kernel launches.
#pragma once

#include <cstdint>
#include <vector>

#include "atomics/encoding.hpp"
#include "atomics/replay.hpp"
#include "harness/case.hpp"
#include "harness/gpu/counter_placement.hpp"
#include "harness/gpu/handles.hpp"

namespace atombench::atomics {

// The blocks that the GPU runs at once. Throws Skipped if it cannot launch the variant with this geometry.
unsigned get_resident_block_count(const Context& context, const KernelVariant& variant,
                                  const LaunchGeometry& geometry);

// The SMs that receive a block of this grid, measured by a launch. Clusters can leave SMs idle.
int count_active_sms(const Context& context, const KernelVariant& variant, const LaunchGeometry& geometry);

class KernelLauncher {
 public:
  KernelLauncher(const Context& context, const KernelVariant& variant, LaunchSpec spec,
                 CounterPlacement placement);

  [[nodiscard]] const LaunchGeometry& geometry() const { return spec_.geometry; }

  // Advances to the next placement and initializes the counters there.
  void reset_counters();

  // Divides `rounds` among the copies of the counters.
  void launch_rounds(std::uint64_t rounds);

  // The rounds of each launch of the last launch_rounds().
  [[nodiscard]] const std::vector<unsigned>& rounds_by_launch() const { return rounds_by_launch_; }

  // One per launch and thread of the last launch_rounds(). Empty if the kernel writes no reports.
  [[nodiscard]] std::vector<ThreadReport> read_reports() const;

  // All copies of the counters at the current placement.
  [[nodiscard]] std::vector<std::byte> read_counters() const;

  // Throws CheckFailed if a counter is not an integer.
  [[nodiscard]] std::uint64_t sum_counters() const;

  // Throws CheckFailed unless the counters and the returned values match the host replay of the spec.
  void check_against_replay() const;

 private:
  [[nodiscard]] std::byte* get_counters(unsigned copy) const;

  const Context& context_;
  KernelVariant variant_;
  Kernel kernel_;
  LaunchSpec spec_;
  Encoding encoding_;
  CounterPlacement placement_;
  std::uint64_t measurement_index_ = 0;
  std::vector<unsigned> rounds_by_launch_;
  DeviceBuffer<std::byte> device_counters_;
  PinnedBuffer<std::byte> host_counters_;  // in Space::host
  DeviceBuffer<std::byte> operands_;
  DeviceBuffer<ThreadReport> reports_;
};

// Launches a verification spec, and throws CheckFailed unless the result matches its replay.
void verify_spec(const Context& context, const KernelVariant& variant, const LaunchSpec& spec);

}  // namespace atombench::atomics
