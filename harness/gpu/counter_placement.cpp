#include "harness/gpu/counter_placement.hpp"

#include <algorithm>

#include "harness/random.hpp"

namespace atombench {

CounterPlacement::CounterPlacement(std::size_t counter_bytes, unsigned max_copy_count, std::size_t free_bytes)
    : pitch_(counter_bytes) {
  constexpr std::size_t max_slack_bytes = std::size_t{256} << 20;
  const std::size_t capacity = (free_bytes - std::min(free_bytes, counter_bytes)) / 4;
  slack_pages_ = std::min(capacity, max_slack_bytes) / page_bytes;
  if (max_copy_count == 1) return;
  // An odd number of pages varies the low bits of the page number.
  pitch_ = (((counter_bytes + page_bytes - 1) / page_bytes) | 1) * page_bytes;
  copy_count_ = static_cast<unsigned>(std::clamp<std::size_t>(capacity / pitch_, 1, max_copy_count));
}

std::size_t CounterPlacement::get_offset(std::uint64_t measurement, unsigned copy) const {
  return (get_random_bits(Seed::placements, measurement) % (slack_pages_ + 1) * page_bytes) + (copy * pitch_);
}

}  // namespace atombench
