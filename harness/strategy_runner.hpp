// Owns a strategy's output and scratch memory, and launches it. The rate of global atomics depends on the
// counters' addresses, so both buffers can move before each measurement, and a measurement of an accumulating
// strategy is split into launches on separate copies of the output.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "harness/array.hpp"
#include "harness/gpu/counter_placement.hpp"
#include "harness/strategy.hpp"

namespace atombench {

struct OutputSpec {
  std::size_t bytes = 0;
  bool accumulates = false;  // launches add to the output, instead of overwriting it
  // The memory available for placements. If empty, the buffers have one fixed placement.
  std::optional<std::size_t> free_bytes;
  std::uint64_t min_launch_samples = 1;  // a split never produces a smaller launch
};

// OutputSpec::free_bytes for a strategy that adds to global memory. Empty on a CPU, and for a case that has
// an explicit offset or includes the transfer.
std::optional<std::size_t> get_placement_memory(const Context& context, const Parameters& parameters);

class StrategyRunner {
 public:
  StrategyRunner(const Context& context, const Parameters& parameters, Launcher launcher,
                 const OutputSpec& spec);

  // Sets the fields of `plan` that concern placements.
  void configure_plan(LaunchPlan& plan) const;

  // Not timed. Moves the buffers to their next placement.
  void advance_placement();

  // Timed. The range that starts at 0 begins a measurement, and includes clearing one copy of the output.
  void launch(IndexRange range);

  // Takes the duration of the last measurement, which determines how later ones are split.
  void update_rate(double seconds);

  // The copies that the last measurement wrote.
  [[nodiscard]] unsigned get_used_copy_count() const;

  // Not timed. Accumulates the first `sample_count` samples into `copy_count` cleared copies, in launches no
  // longer than the timed ones. `launcher` defaults to the timed one.
  void relaunch(std::uint64_t sample_count, unsigned copy_count, const Launcher* launcher = nullptr);

  // Sums the copies that were last written into the first one, and returns it.
  template <class T>
  const T* merge_output();

 private:
  [[nodiscard]] std::byte* get_copy(unsigned copy) const;
  [[nodiscard]] LaunchBuffers get_buffers(unsigned copy) const;
  [[nodiscard]] std::uint64_t choose_launch_size(std::uint64_t sample_count) const;
  void initialize_output() const;

  const Context& context_;
  Launcher launcher_;
  OutputSpec spec_;
  std::size_t output_offset_;
  CounterPlacement output_placement_;
  CounterPlacement scratch_placement_;
  Array<std::byte> output_;
  Array<std::byte> scratch_;
  PinnedStagingBuffer<std::byte> output_staging_;

  std::uint64_t placement_index_ = 0;
  double max_samples_per_second_ = 0;  // 0 before the first measurement
  unsigned unmerged_copy_count_ = 1;

  // Of the last measurement:
  std::uint64_t launch_count_ = 0;
  std::uint64_t launched_sample_count_ = 0;
  std::uint64_t first_launch_size_ = 0;
};

}  // namespace atombench
