#include "normalize/bin_contention.hpp"

#include <algorithm>

namespace atombench {

std::optional<BinContention> compute_bin_contention(std::span<const unsigned long long> counts) {
  double total = 0;
  double squares = 0;
  for (const unsigned long long count : counts) {
    const auto value = static_cast<double>(count);
    total += value;
    squares += value * value;
  }
  if (total == 0) return {};
  return BinContention{.hottest_share = static_cast<double>(std::ranges::max(counts)) / total,
                       .effective_bins = total * total / squares};
}

}  // namespace atombench
