#include "atomics/gpu/launch_policy.hpp"
#include "atomics/gpu/support.hpp"
#include "harness/case.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <numeric>
#include <set>

#include "core/workloads.hpp"
#include "tests/support/gpu_limits.hpp"

namespace atombench::atomics {
namespace {

using testing::mebibyte;

constexpr KernelVariant global_add{Op::add, Type::u32, Space::global};

LaunchGeometry make_full_geometry(Addresses addresses, Layout layout, Space space = Space::global,
                                  const testing::GpuLimits& gpu = testing::h200) {
  return make_launch_geometry(make_atomics_parameters(Op::add, Type::u32, space, addresses, layout),
                              gpu.sm_count * (gpu.threads_per_sm / max_block_threads), max_block_threads);
}

CounterPlacement make_h200_placement(const KernelVariant& variant, const LaunchGeometry& geometry,
                                     std::size_t free_bytes = testing::h200.memory_bytes) {
  return make_counter_placement(variant, geometry, testing::h200.l2_bytes, free_bytes);
}

TEST_CASE("the copies of a measurement are aligned, disjoint and within a buffer that leaves memory free") {
  const LaunchGeometry geometry =
      make_full_geometry(GENERATE(Addresses{1}, Addresses::per_thread()), Layout::packed);
  const std::size_t free_bytes = mebibyte * GENERATE(3U, 40U, 16384U);
  const CounterPlacement placement = make_h200_placement(global_add, geometry, free_bytes);
  CHECK(placement.get_buffer_bytes() < free_bytes);
  std::set<std::size_t> starts;
  for (std::uint64_t measurement = 0; measurement < 40; ++measurement) {
    const std::size_t start = placement.get_offset(measurement, 0);
    starts.insert(start);
    std::size_t end = start;
    for (unsigned copy = 0; copy < placement.get_copy_count(); ++copy) {
      const std::size_t offset = placement.get_offset(measurement, copy);
      REQUIRE(offset % CounterPlacement::page_bytes == 0);
      REQUIRE(offset >= end);
      end = offset + geometry.get_total_bytes();
    }
    REQUIRE(end <= start + placement.get_measurement_bytes());
    REQUIRE(start + placement.get_measurement_bytes() <= placement.get_buffer_bytes());
  }
  CHECK(starts.size() > 30);
}

TEST_CASE("if the counters fit in free memory, so does their buffer") {
  const LaunchGeometry geometry = make_full_geometry({1U << 28}, Layout::packed);
  const std::size_t free_bytes = geometry.get_total_bytes() + (mebibyte * GENERATE(0U, 1U, 200U));
  CHECK(make_h200_placement(global_add, geometry, free_bytes).get_buffer_bytes() <= free_bytes);
}

TEST_CASE("the launches of a measurement run all of its rounds") {
  const auto [rounds, launch_count] =
      GENERATE(std::pair{1U, 1U}, std::pair{511U, 1U}, std::pair{1000U, 3U}, std::pair{2147483647U, 16U});
  const std::vector<unsigned> launches = split_rounds(rounds, 16);
  CHECK(launches.size() == launch_count);
  CHECK(std::reduce(launches.begin(), launches.end(), std::uint64_t{0}) == rounds);
}

TEST_CASE("a measurement is one launch if short launches would add overhead") {
  const auto get_copy_count = [](const KernelVariant& variant, Addresses addresses, Layout layout) {
    return make_h200_placement(variant, make_full_geometry(addresses, layout)).get_copy_count();
  };
  CHECK(get_copy_count(global_add, {1U << 20}, Layout::random) == 1);
  CHECK(get_copy_count(global_add, {1U << 20}, Layout::packed) == 1);
  CHECK(get_copy_count(global_add, Addresses::per_thread(), Layout::line) == 1);
  CHECK(get_copy_count(global_add, {8192}, Layout::random) == 16);
  CHECK(get_copy_count({Op::add, Type::u32, Space::global, ResultUse::summed}, {1}, Layout::packed) == 1);
}

TEST_CASE("counters in shared memory have one placement") {
  const LaunchGeometry geometry = make_full_geometry({1}, Layout::packed, Space::shared);
  CHECK(make_h200_placement({.space = Space::shared}, geometry).get_buffer_bytes() ==
        geometry.get_total_bytes());
}

TEST_CASE("only a contended CAS loop in global memory runs fewer blocks than are resident") {
  const auto get_block_count = [](Op op, Space space, Addresses addresses) {
    return choose_block_count(make_atomics_parameters(op, Type::f32, space, addresses, Layout::packed), 264,
                              132);
  };
  CHECK(get_block_count(Op::cas_add, Space::global, {1}) == 1);
  CHECK(get_block_count(Op::cas_add, Space::global, {200}) == 14);
  CHECK(get_block_count(Op::cas_add, Space::global, {1U << 20}) == 264);
  CHECK(get_block_count(Op::cas_add, Space::global, Addresses::per_thread()) == 264);
  CHECK(get_block_count(Op::cas_add, Space::shared, {1}) == 264);
  CHECK(get_block_count(Op::add, Space::global, {1}) == 264);
}

TEST_CASE("the launch bound is the number of blocks that fit on an SM") {
  for (const testing::GpuLimits& gpu : testing::all_gpu_limits) {
    CAPTURE(gpu.name);
    CHECK(get_min_blocks_per_sm((100 * gpu.capability_major) + (10 * gpu.capability_minor)) ==
          gpu.threads_per_sm / max_block_threads);
  }
  for (const int architecture : {1000, 1030}) CHECK(get_min_blocks_per_sm(architecture) == 2);
  for (const int architecture : {1010, 1070, 1100, 1300}) CHECK(get_min_blocks_per_sm(architecture) == 1);
}

TEST_CASE("all copies of randomly accessed counters fit in the L2 of each GPU") {
  for (const testing::GpuLimits& gpu : testing::all_gpu_limits) {
    CAPTURE(gpu.name);
    for (std::uint64_t count = 1; count <= 1U << 22; count *= 2) {
      const LaunchGeometry geometry = make_full_geometry({count}, Layout::random, Space::global, gpu);
      const CounterPlacement placement =
          make_counter_placement(global_add, geometry, gpu.l2_bytes, gpu.memory_bytes);
      if (count <= 4096) CHECK(placement.get_copy_count() == 16);
      if (placement.get_copy_count() > 1) CHECK(placement.get_measurement_bytes() <= gpu.l2_bytes / 2);
    }
  }
}

TEST_CASE("an H100 and an H200 copy up to 512 KiB of randomly accessed counters") {
  const std::size_t l2_bytes = mebibyte * GENERATE(50U, 60U);
  const auto get_copy_count = [&](std::uint64_t count) {
    return make_counter_placement(global_add, make_full_geometry({count}, Layout::random), l2_bytes,
                                  testing::gibibyte)
        .get_copy_count();
  };
  CHECK(get_copy_count(131'072) == 16);
  CHECK(get_copy_count(131'076) == 1);
}

TEST_CASE("the L2 footprint counts whole lines, and no line without a counter") {
  CHECK(get_l2_footprint({.counter_count = 200, .stride = 4}) == 7 * 128);
  CHECK(get_l2_footprint({.counter_count = 200, .stride = 32}) == 50 * 128);
  CHECK(get_l2_footprint({.counter_count = 200, .stride = 4096}) == 200 * 128);
}

TEST_CASE("an unsupported cluster size is a skip, and any other error a failure") {
  CHECK(count_cluster_blocks(cudaSuccess, 32) == 256);
  CHECK_THROWS_AS(count_cluster_blocks(cudaSuccess, 0), Skipped);
  CHECK_THROWS_AS(count_cluster_blocks(cudaErrorInvalidClusterSize, 0), Skipped);
  CHECK_THROWS_AS(count_cluster_blocks(cudaErrorIllegalAddress, 0), CudaError);
}

TEST_CASE("a fraction of the SMs runs one block each, and at least one block") {
  Parameters parameters = make_atomics_parameters(Op::add, Type::u32, Space::global, {1}, Layout::packed);
  parameters.sm_fraction = 0.25;
  CHECK(choose_block_count(parameters, 264, testing::h200.sm_count) == 33);
  CHECK(choose_block_count(parameters, 40, testing::t4.sm_count) == 10);
  parameters.sm_fraction = 0.01;
  CHECK(choose_block_count(parameters, 20, testing::gtx_1060.sm_count) == 1);
  parameters.space = Space::cluster;
  CHECK_THROWS_AS(choose_block_count(parameters, 256, 132), Skipped);
}

}  // namespace
}  // namespace atombench::atomics
