#include "library/density/pair_plan.hpp"

#include <algorithm>
#include <bit>

#include "library/common/arithmetic.hpp"

namespace atombench::tuned {
namespace {

constexpr std::size_t min_launch_samples = 4096;                  // amortizes the atomics on the estimate
constexpr std::size_t max_launch_samples = std::size_t{1} << 30;  // the kernel uses 32-bit sample counts
constexpr std::size_t min_thread_samples = 64;   // amortizes loading the points and reducing the sums
constexpr std::size_t blocks_per_sm = 12;        // a multiple of every occupancy from 2 to 4 blocks
constexpr double target_wave_efficiency = 0.99;  // further splits would gain less than they cost

// Selects a split count that occupies all SMs and minimizes wave quantization.
unsigned select_split_count(std::size_t point_blocks, std::size_t max_splits, unsigned sm_count) {
  const auto get_wave_efficiency = [&](std::size_t split_count) {
    const std::size_t block_count = split_count * point_blocks;
    return static_cast<double>(block_count) /
           static_cast<double>(divide_up(block_count, sm_count) * sm_count);
  };
  const std::size_t min_splits = std::min(divide_up(blocks_per_sm * sm_count, point_blocks), max_splits);
  const std::size_t last_candidate = std::min(2 * min_splits, max_splits);
  std::size_t best = min_splits;
  for (std::size_t candidate = min_splits + 1;
       candidate <= last_candidate && get_wave_efficiency(best) < target_wave_efficiency; ++candidate) {
    if (get_wave_efficiency(candidate) > get_wave_efficiency(best)) best = candidate;
  }
  return static_cast<unsigned>(best);
}

}  // namespace

std::size_t compute_double_pairs_per_sm(int fp64_ratio) {
  constexpr std::size_t instruction_ratio = 2;  // instructions per double pair / instructions per float pair
  return float_pairs_per_sm / (instruction_ratio * static_cast<std::size_t>(std::max(fp64_ratio, 2)));
}

PairPlan plan_pairs(std::size_t sample_count, std::size_t point_count, unsigned sm_count,
                    std::size_t pairs_per_sm) {
  const std::size_t pairs_per_launch = pairs_per_sm * sm_count;
  PairPlan plan;
  plan.points_per_launch = compute_balanced_chunk_size(
      point_count, pairs_per_launch / std::clamp(sample_count, min_thread_samples, min_launch_samples));
  plan.point_threads = static_cast<unsigned>(std::bit_ceil(
      std::min<std::size_t>(divide_up(plan.points_per_launch, points_per_thread), pair_threads)));
  const std::size_t points_per_block = std::size_t{plan.point_threads} * points_per_thread;
  const std::size_t point_blocks = divide_up(plan.points_per_launch, points_per_block);
  plan.samples_per_launch = compute_balanced_chunk_size(
      sample_count, std::clamp(pairs_per_launch / (point_blocks * points_per_block), min_launch_samples,
                               max_launch_samples));
  const std::size_t min_block_samples = min_thread_samples * (pair_threads / plan.point_threads);
  plan.split_count =
      select_split_count(point_blocks, divide_up(plan.samples_per_launch, min_block_samples), sm_count);
  return plan;
}

}  // namespace atombench::tuned
