// Tests plan_pairs with the limits of real GPUs. Requires no GPU.
#include "library/density/pair_plan.hpp"

#include <bit>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_range.hpp>

#include "library/common/arithmetic.hpp"
#include "tests/library/random_sizes.hpp"
#include "tests/support/gpu_limits.hpp"

namespace atombench::testing {
namespace {

std::size_t get_pairs_per_sm(const GpuLimits& gpu, bool is_double) {
  return is_double ? tuned::compute_double_pairs_per_sm(static_cast<int>(gpu.fp64_ratio))
                   : tuned::float_pairs_per_sm;
}

// Includes the padding of the last block's points.
std::size_t get_point_block_count(const tuned::PairPlan& plan) {
  return divide_up(plan.points_per_launch, std::size_t{plan.point_threads} * tuned::points_per_thread);
}

TEST_CASE("a pair plan has a valid grid, and a launch takes under 50 ms at the GPU's nominal rates") {
  const GpuLimits gpu = GENERATE(from_range(all_gpu_limits));
  const bool is_double = GENERATE(false, true);
  const double instructions_per_s =
      gpu.clock_mhz * 1e6 * gpu.sm_count * gpu.cores_per_sm / (is_double ? gpu.fp64_ratio : 1);
  const double instructions_per_pair = is_double ? 9 : 6;
  std::mt19937_64 engine(2);
  for (int trial = 0; trial < 1000; ++trial) {
    const std::size_t sample_count = draw_size(engine, 1, std::size_t{1} << 36);
    const std::size_t point_count = draw_size(engine, 1, std::size_t{1} << 33);
    CAPTURE(gpu.name, is_double, sample_count, point_count);
    const tuned::PairPlan plan =
        tuned::plan_pairs(sample_count, point_count, gpu.sm_count, get_pairs_per_sm(gpu, is_double));

    // The kernel's counts and indices have 32 bits.
    constexpr std::size_t max_count = (std::size_t{1} << 31) - 1;
    REQUIRE((plan.points_per_launch >= 1 && plan.points_per_launch <= std::min(point_count, max_count)));
    REQUIRE((plan.samples_per_launch >= 1 && plan.samples_per_launch <= std::min(sample_count, max_count)));
    REQUIRE((std::has_single_bit(plan.point_threads) && plan.point_threads <= tuned::pair_threads));
    REQUIRE((plan.split_count >= 1 && plan.split_count <= 65'535));  // the limit of gridDim.y

    const auto padded_point_count =
        static_cast<double>(get_point_block_count(plan) * plan.point_threads * tuned::points_per_thread);
    const double pair_count = padded_point_count * static_cast<double>(plan.samples_per_launch);
    const double launch_seconds = pair_count * instructions_per_pair / instructions_per_s;
    REQUIRE(launch_seconds < 0.05);
    // A problem is split only into launches of at least 100 times the launch overhead of 5 µs.
    if (plan.samples_per_launch < sample_count) REQUIRE(launch_seconds > 100 * 5e-6);
  }
}

TEST_CASE("a large pair plan loads all SMs evenly") {
  const GpuLimits gpu = GENERATE(from_range(all_gpu_limits));
  const bool is_double = GENERATE(false, true);
  const std::size_t point_count = GENERATE(1U, 200U, 4096U);
  CAPTURE(gpu.name, is_double, point_count);
  const tuned::PairPlan plan =
      tuned::plan_pairs(std::size_t{1} << 28, point_count, gpu.sm_count, get_pairs_per_sm(gpu, is_double));
  const std::size_t block_count = get_point_block_count(plan) * plan.split_count;
  const std::size_t blocks_per_sm = divide_up(block_count, gpu.sm_count);
  CHECK(blocks_per_sm >= 12);
  CHECK(100 * block_count >= 95 * blocks_per_sm * gpu.sm_count);
}

}  // namespace
}  // namespace atombench::testing
