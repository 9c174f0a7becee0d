// Distributes the (sample, point) pairs over launches, blocks and threads.
#pragma once

#include <cstddef>

namespace atombench::tuned {

inline constexpr unsigned pair_threads = 256;  // per block; allows over 80 registers at three blocks per SM
inline constexpr unsigned points_per_thread = 8;  // amortizes each shared-memory load of a sample

struct PairPlan {
  std::size_t points_per_launch = 0;
  std::size_t samples_per_launch = 0;
  // Threads per block with distinct points, a power of two. The other threads process other samples.
  unsigned point_threads = 0;
  unsigned split_count = 0;  // gridDim.y: the number of ranges into which a launch's samples are split
};

// The number of pairs per SM in one launch, for about 7 ms of work. `fp64_ratio` is the device's FP32
// throughput divided by its FP64 throughput.
inline constexpr std::size_t float_pairs_per_sm = std::size_t{1} << 28;
std::size_t compute_double_pairs_per_sm(int fp64_ratio);

PairPlan plan_pairs(std::size_t sample_count, std::size_t point_count, unsigned sm_count,
                    std::size_t pairs_per_sm);

}  // namespace atombench::tuned
