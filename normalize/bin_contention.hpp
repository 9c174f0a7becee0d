// How contended a histogram's bins are.
#pragma once

#include <optional>
#include <span>

namespace atombench {

struct BinContention {
  double hottest_share;  // of the samples in range
  double
      effective_bins;  // the number of uniform bins with the same collision probability: 1 / sum of shares²
};

// Empty if every count is zero.
std::optional<BinContention> compute_bin_contention(std::span<const unsigned long long> counts);

}  // namespace atombench
