#include <catch2/generators/catch_generators.hpp>

#include "atomics/gpu/launch_policy.hpp"
#include "atomics/sweep.hpp"
#include "tests/atomics/support.hpp"

namespace atombench::atomics {
namespace {

using testing::get_gpu_runner;
using testing::require_verified;

Parameters make_bulk_parameters(Type type, std::uint64_t row_width, Layout layout) {
  Parameters parameters = make_atomics_parameters(Op::bulk_add, type, Space::global, {200}, layout);
  parameters.row_width = row_width;
  return parameters;
}

TEST_CASE("only bulk-add has a row width, which sets its default stride") {
  std::vector<Parameters> cases;
  append_cases(
      cases,
      {.ops = {Op::add, Op::bulk_add}, .patterns = {{{200}, Layout::random}}, .row_widths = {4, 1024}});
  REQUIRE(cases.size() == 3);
  CHECK_FALSE(cases[0].row_width);
  const LaunchGeometry geometry = make_launch_geometry(cases[2], 64, 1);
  CHECK(geometry.addresses.stride == 4096);
  CHECK(get_l2_footprint(geometry.addresses, 4096) == 200 * 4096);
  CHECK(get_shared_bytes(get_kernel_variant(cases[2]), geometry) == 4096);
}

TEST_CASE("a bulk row must be a multiple of 16 bytes") {
  CHECK_NOTHROW(check_operation_limits(make_bulk_parameters(Type::f32, 12, Layout::random)));
  CHECK_THROWS_AS(check_operation_limits(make_bulk_parameters(Type::f32, 6, Layout::random)), Skipped);
}

TEST_CASE("a row with one wrong element decodes as invalid") {
  const Encoding encoding(Type::f32, 32);
  std::vector<float> row(32, 5.0F);
  CHECK(encoding.decode(std::as_bytes(std::span(row)).data()).is_valid);
  row.back() = 4.0F;
  CHECK_FALSE(encoding.decode(std::as_bytes(std::span(row)).data()).is_valid);
}

TEST_CASE("bulk adds pass verification and count one event per element", "[gpu]") {
  DeviceRunner& runner = get_gpu_runner();
  if (!can_run(runner.context(), {Op::bulk_add, Type::f32, Space::global})) SKIP("bulk-add requires sm_90");
  const std::uint64_t row_width = GENERATE(4U, 12U, 1024U);
  const Parameters parameters = make_bulk_parameters(GENERATE(Type::u32, Type::f32), row_width,
                                                     GENERATE(Layout::packed, Layout::random));
  const std::uint64_t block_count = get_resident_block_count(runner.context(), get_kernel_variant(parameters),
                                                             make_launch_geometry(parameters, 1, 1));
  CHECK(launch_and_verify(runner, parameters, 20, 20).timed_events == 20 * block_count * row_width);
  CHECK_THROWS_AS(launch_and_verify(runner, parameters, 19, 20), CheckFailed);
  require_verified(runner, make_atomics_case(parameters));
}

}  // namespace
}  // namespace atombench::atomics
