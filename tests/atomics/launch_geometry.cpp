#include "atomics/launch_geometry.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <set>

#include "atomics/replay.hpp"
#include "core/workloads.hpp"

namespace atombench::atomics {
namespace {

using Catch::Matchers::ContainsSubstring;

LaunchGeometry make_geometry(Space space, Addresses addresses, Layout layout, Type type = Type::u32) {
  return make_launch_geometry(make_atomics_parameters(Op::add, type, space, addresses, layout),
                              cluster_blocks, 1024);
}

std::multiset<unsigned> get_first_warp_offsets(const LaunchGeometry& geometry) {
  std::multiset<unsigned> offsets;
  for (unsigned lane = 0; lane < warp_threads; ++lane) {
    offsets.insert(
        StridedAddressGenerator(geometry.addresses, {geometry.space, 0, geometry.block_threads, lane})
            .next()
            .offset);
  }
  return offsets;
}

TEST_CASE("the layout determines the offsets of a warp's counters") {
  const auto get_max_offset = [](Layout layout) {
    return *get_first_warp_offsets(make_geometry(Space::global, {256}, layout)).rbegin();
  };
  CHECK(get_max_offset(Layout::packed) == 31 * 4);
  CHECK(get_max_offset(Layout::sector) == 31 * 32);
  CHECK(get_max_offset(Layout::line) == 31 * 128);
  CHECK(get_max_offset(Layout::warp) == 0);
}

TEST_CASE("the bank layout has one counter per thread and the requested bank conflict") {
  const unsigned conflict_ways = GENERATE(1, 2, 8, 32);
  const LaunchGeometry geometry = make_geometry(Space::shared, {conflict_ways}, Layout::bank);
  CHECK(std::ranges::count(get_first_warp_offsets(geometry), 0U,
                           [](unsigned offset) { return offset / 4 % 32; }) == conflict_ways);
  for (const auto& threads : list_threads_by_counter({.geometry = geometry, .rounds = 1}))
    REQUIRE(threads.size() == 1);
}

TEST_CASE("threads access every counter, and no f32 counter exceeds 2^24") {
  const Layout layout = GENERATE(Layout::packed, Layout::line, Layout::warp, Layout::random);
  const LaunchGeometry geometry =
      make_geometry(Space::global, {GENERATE(1U, 200U, 10'007U)}, layout, Type::f32);
  constexpr unsigned rounds = 64;
  const auto threads_by_counter = list_threads_by_counter({.geometry = geometry, .rounds = rounds});
  CHECK(std::ranges::none_of(threads_by_counter, &std::vector<unsigned>::empty));
  const std::size_t max_count =
      std::ranges::max_element(threads_by_counter, {}, &std::vector<unsigned>::size)->size();
  CHECK(max_count * get_max_rounds(geometry, 1U << 24) / rounds <= 1U << 24);
}

TEST_CASE("an invalid address pattern is skipped with the reason") {
  CHECK_THROWS_WITH(make_geometry(Space::global, {2}, Layout::bank), "global memory has no banks");
  CHECK_THROWS_WITH(make_geometry(Space::shared, {3}, Layout::bank),
                    ContainsSubstring("16 or 32, but got 3"));
  CHECK_THROWS_WITH(make_geometry(Space::shared, {4096}, Layout::packed),
                    ContainsSubstring("at most 1024 addresses, but got 4096"));
  CHECK_THROWS_WITH(make_geometry(Space::global, {1U << 29}, Layout::line), ContainsSubstring("2 GiB"));
}

TEST_CASE("a stride overrides the layout's default, and must be a multiple of the counter's size") {
  Parameters parameters =
      make_atomics_parameters(Op::add, Type::u64, Space::global, {200},
                              GENERATE(Layout::packed, Layout::line, Layout::warp, Layout::random));
  parameters.stride = 1024;
  CHECK(make_launch_geometry(parameters, 8, 1024).get_total_bytes() == 200 * 1024);
  parameters.stride = 12;
  CHECK_THROWS_WITH(make_launch_geometry(parameters, 8, 1024), ContainsSubstring("8 bytes, but got 12"));
}

}  // namespace
}  // namespace atombench::atomics
