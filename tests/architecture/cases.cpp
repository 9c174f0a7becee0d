#include "architecture/cases.hpp"

#include <algorithm>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>

#include "architecture/gpu/kernels.hpp"
#include "harness/benchmark_descriptor.hpp"
#include "normalize/model/calibration.hpp"
#include "normalize/model/probe_cases.hpp"
#include "normalize/model/remedies.hpp"
#include "tests/support/gpu.hpp"

namespace atombench {
namespace {

TEST_CASE("the standard suite has every probe case once, on GPUs only") {
  const auto make_suite = make_architecture_descriptor().make_suite;
  CHECK(make_suite(Suite::standard, DeviceKind::gpu).size() == get_probe_cases().list_all().size());
  CHECK(make_suite(Suite::quick, DeviceKind::gpu).empty());
  CHECK(make_suite(Suite::full, DeviceKind::cpu).empty());
}

TEST_CASE("the checksum weights of a row of width n sum to n * n times its first") {
  const std::uint64_t width = GENERATE(1, 3, 1000);
  std::uint64_t sum = 0;
  for (std::uint64_t column = 0; column < width; ++column) sum += get_checksum_weight(77, column);
  CHECK(sum == width * width * get_checksum_weight(77, 0));
}

TEST_CASE("every remedy gives the stream's counts", "[gpu]") {
  DeviceRunner& runner = testing::get_gpu_runner();
  const auto [row_width, index_count] =
      GENERATE(std::pair{1U, 1001U}, std::pair{3U, 300'001U}, std::pair{512U, 140'000U});
  const Type type = GENERATE(from_range(counter_types));
  std::vector<std::uint32_t> indices(index_count);
  for (std::uint32_t i = 0; i < index_count; ++i)
    indices[i] = get_random_bits(Seed::samples, i) % (1 + (2000 / row_width));
  const auto stream = std::make_shared<const IndexStream>(std::move(indices), row_width, type);
  for (const Parameters& parameters : make_remedy_cases(*stream)) {
    if (get_remedy(parameters) == Remedy::warp && runner.context().code < Capability{7, 0}) continue;
    const Record record = testing::require_verified(runner, make_stream_case(parameters, stream));
    CHECK(record.placements >= 32U);
  }
}

TEST_CASE("counters that exceed shared memory skip that remedy", "[gpu]") {
  DeviceRunner& runner = testing::get_gpu_runner();
  const auto stream = std::make_shared<const IndexStream>(std::vector{1U << 20}, 1, Type::u32);
  const std::vector<Parameters> cases = make_remedy_cases(*stream);
  const Parameters& shared = *std::ranges::find(cases, Remedy::shared, get_remedy);
  CHECK(run_case(runner, make_stream_case(shared, stream)).outcome == Outcome::skipped);
}

TEST_CASE("the probe cases give a calibration", "[gpu]") {
  Result result{.device = testing::get_gpu_runner().context().device};
  for (const Case& probe : make_architecture_cases(DeviceKind::gpu))
    result.records.push_back(testing::require_verified(testing::get_gpu_runner(), probe));
  const std::optional<Calibration> calibration = calibrate_model(result);
  REQUIRE(calibration);
  CHECK(calibration->architecture.page_slice_count > 1);
}

}  // namespace
}  // namespace atombench
