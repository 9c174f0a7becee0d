// Statistics of an index stream that need no GPU. Those per warp and the run length depend on the order.
#pragma once

#include <cstdint>
#include <vector>

#include "normalize/model/index_stream.hpp"

namespace atombench {

struct HotIndex {
  std::uint32_t index = 0;
  std::uint64_t count = 0;
};

struct StreamStatistics {
  std::uint64_t distinct_count = 0;
  std::vector<HotIndex> hot_indices;  // up to five, the most frequent first
  double mean_run_length = 0;         // of equal consecutive indices
  // Means over a sample of the warps.
  double addresses_per_warp = 0;
  double sectors_per_warp = 0;
  double passes_per_warp = 0;
};

StreamStatistics compute_stream_statistics(const IndexStream& stream);

}  // namespace atombench
