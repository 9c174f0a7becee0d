#include "overheads/cases.hpp"

#include <algorithm>
#include <array>
#include <catch2/catch_approx.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <random>
#include <set>

#include "core/statistics.hpp"
#include "overheads/gpu/sums.hpp"
#include "overheads/suite.hpp"
#include "tests/support/gpu.hpp"

namespace atombench::overheads {
namespace {

using testing::get_cpu_runner;
using testing::get_gpu_runner;
using testing::require_verified;

TEST_CASE("the resolution of a timer is estimated from its measurements, even if each is a nanosecond off") {
  const int step = GENERATE(1, 32, 100, 1024);
  std::mt19937 random(step);
  std::vector<double> measurements(24);
  for (double& measurement : measurements) {
    const int steps = (2000 + static_cast<int>(random() % 10'000)) / step;
    measurement = ((steps * step) + static_cast<int>(random() % 3) - 1) * 1e-9;
  }
  CHECK(estimate_resolution(measurements) * 1e9 == Catch::Approx(step));
}

TEST_CASE("the six sums are those of a line's fit, and the distance") {
  CHECK((Sums::from_pair(2, 5) + Sums::from_pair(7, 3)).values == std::array{9U, 8U, 53U, 34U, 31U, 7U});
}

TEST_CASE("the full suite holds the standard one, and a CPU runs none of it") {
  std::set<Parameters> full;
  for (const Case& test_case : make_overheads_suite(Suite::full, DeviceKind::gpu)) {
    CHECK(full.insert(test_case.parameters).second);
    CHECK(run_case(get_cpu_runner(), test_case).outcome == Outcome::skipped);
  }
  for (const Case& test_case : make_overheads_suite(Suite::standard, DeviceKind::gpu))
    CHECK(full.contains(test_case.parameters));
  CHECK(make_overheads_suite(Suite::full, DeviceKind::cpu).empty());
}

TEST_CASE("no timer reads less than the kernel waited", "[gpu]") {
  constexpr double duration = 200e-6;
  const Timer timer = GENERATE(from_range(get_enum_values<Timer>()));
  const Record record = run_case(get_gpu_runner(), make_timer_case(timer, duration));
  if (timer == Timer::cupti && record.outcome == Outcome::skipped) SKIP(record.note.value());
  REQUIRE(record.outcome == Outcome::verified);
  CHECK(compute_median(record.seconds) > 0.99 * duration);
  CHECK(record.resolution_seconds > 0.0);
}

TEST_CASE("the forum's kernel makes all its adds, and its trace covers them", "[gpu]") {
  const Record by_events = require_verified(get_gpu_runner(), make_timer_case(Timer::events, std::nullopt));
  const Record traced = run_case(get_gpu_runner(), make_timer_case(Timer::cupti, std::nullopt));
  if (traced.outcome == Outcome::skipped) SKIP(traced.note.value());
  REQUIRE(traced.outcome == Outcome::verified);
  CHECK(compute_median(traced.seconds) > compute_median(by_events.seconds) / 2);
}

TEST_CASE("every reduction strategy gives the right sums", "[gpu]") {
  const Reduction reduction = GENERATE(from_range(get_enum_values<Reduction>()));
  const Record record =
      require_verified(get_gpu_runner(), make_reduction_case(reduction, GENERATE(1, 20'000'003)));
  CHECK(record.busy_seconds.has_value() != record.note.has_value());
}

TEST_CASE("the fused kernel leaves its memory ready for the next launch", "[gpu]") {
  const Context& context = get_gpu_runner().context();
  const std::uint64_t count = GENERATE(3, 4097, 30'001);
  Sums expected;
  for (std::uint64_t i = 0; i < count; ++i)
    expected = expected + Sums::from_pair(generate_pair(i).x, generate_pair(i).y);
  const Pairs pairs(context, count);
  const DeviceBuffer<FusedState> state(1);
  const DeviceBuffer<Sums> result(1);
  state.clear(context.stream);
  for (int launch = 0; launch < 2; ++launch) {
    result.clear(context.stream);
    pairs.reduce_fused(state.data(), result.data());
    CHECK(result.to_host().front() == expected);
  }
}

TEST_CASE("a reduction that was never launched fails its check", "[gpu]") {
  const auto fixture = make_reduction_case(Reduction::fused, 1000).prepare(get_gpu_runner().context());
  (*fixture).reset();
  Record record;
  CHECK_THROWS_AS(fixture->verify(1, record), CheckFailed);
}

TEST_CASE("start-up costs are measured, and leave the run's context as it was", "[gpu]") {
  const Cost cost =
      GENERATE(Cost::first_launch, Cost::allocate_small, Cost::release_large, Cost::synchronize);
  const auto fixture = make_startup_case(cost).prepare(get_gpu_runner().context());
  fixture->launch({});
  CHECK(fixture->read_seconds(0) > 0);
  require_verified(get_gpu_runner(), make_startup_case(Cost::round_trip));
}

}  // namespace
}  // namespace atombench::overheads
