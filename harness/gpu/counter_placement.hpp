// Where a case's counters lie in global memory. A hash of the physical address assigns memory to the L2's
// slices, so the rate of atomics depends on the placement, by up to 2×.
#pragma once

#include <cstddef>
#include <cstdint>

#include "harness/gpu/handles.hpp"

namespace atombench {

// Each measurement uses consecutive copies of the counters, at a new random page offset within a larger
// buffer.
class CounterPlacement {
 public:
  static constexpr std::size_t page_bytes = DeviceBuffer<std::byte>::alignment;

  // One copy at a fixed offset.
  explicit CounterPlacement(std::size_t counter_bytes) : pitch_(counter_bytes) {}

  // Up to `max_copy_count` copies at varying offsets. The additional memory is at most half of `free_bytes`.
  CounterPlacement(std::size_t counter_bytes, unsigned max_copy_count, std::size_t free_bytes);

  [[nodiscard]] unsigned get_copy_count() const { return copy_count_; }

  // The span of one measurement's copies, including the gaps between them.
  [[nodiscard]] std::size_t get_measurement_bytes() const { return copy_count_ * pitch_; }
  [[nodiscard]] std::size_t get_buffer_bytes() const {
    return get_measurement_bytes() + (slack_pages_ * page_bytes);
  }

  // Bytes from the start of the buffer; a multiple of page_bytes.
  [[nodiscard]] std::size_t get_offset(std::uint64_t measurement, unsigned copy) const;

 private:
  std::size_t pitch_;
  unsigned copy_count_ = 1;
  std::size_t slack_pages_ = 0;
};

}  // namespace atombench
