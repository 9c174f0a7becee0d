#include "density/cases.hpp"

#include <catch2/generators/catch_generators.hpp>

#include "core/workloads.hpp"
#include "harness/interrupt.hpp"
#include "tests/support/devices.hpp"

namespace atombench::testing {
namespace {

// Launches the first `launched_count` samples once, and verifies the output against all samples.
Record launch_and_verify(DeviceRunner& runner, const Parameters& parameters, std::uint64_t launched_count) {
  const auto fixture = make_density_case(parameters).prepare(runner.context());
  fixture->launch({.count = launched_count});
  Record record;
  fixture->verify(parameters.events.value(), record);
  return record;
}

RUNNER_TEST_CASE(strategies, "every strategy passes verification") {
  const Type type = GENERATE(Type::f32, Type::f64);
  const auto weights = GENERATE(std::optional<Weights>{}, Weights::unit);
  const auto distribution = GENERATE(Distribution::uniform, Distribution::same);
  for (const std::string_view strategy : get_density_strategies(runner.context().device.kind)) {
    for (const std::uint64_t points : {1, 301}) {
      Parameters parameters = make_density_parameters(strategy, type, points, distribution, 3001, 0.07);
      parameters.weights = weights;
      INFO(format_case_name(parameters));
      CHECK(launch_and_verify(runner, parameters, 3001).error.value() < (type == Type::f32 ? 1e-3 : 1e-11));
    }
  }
}

RUNNER_TEST_CASE(missing, "the measured error reveals an omitted sample") {
  const std::string_view naive = get_density_strategies(runner.context().device.kind).front();
  const Parameters parameters =
      make_density_parameters(naive, Type::f64, 301, Distribution::uniform, 3001, 0.07);
  CHECK(launch_and_verify(runner, parameters, 3000).error.value() > 1e-4);
}

RUNNER_TEST_CASE(wrong, "an exact strategy with one extra sample fails verification") {
  const auto fixture =
      make_density_case(make_density_parameters("fast", Type::f32, 301, Distribution::uniform, 3001, 0.07))
          .prepare(runner.context());
  fixture->launch({.count = 3001});
  Record record;
  CHECK_THROWS_AS(fixture->verify(3000, record), CheckFailed);
}

TEST_CASE("a scatter is timed on several placements per measurement", "[gpu]") {
  const Record record = require_verified(
      get_gpu_runner(), make_density_case(make_density_parameters("scatter", Type::f32, 4096,
                                                                  Distribution::uniform, 1U << 22, 0.005)));
  CHECK(record.placements.value() > record.seconds.size());
}

TEST_CASE("the 2012 density keeps a single placement, and limits the duration of a measurement", "[gpu]") {
  const LaunchPlan plan =
      make_density_case(make_classic_density(Type::f64)).prepare(get_gpu_runner().context())->get_plan();
  CHECK(plan.placements_per_measurement == 0);
  CHECK(plan.launch_policy == LaunchPolicy::chunked);
  CHECK(plan.max_measurement_seconds < 1);
}

TEST_CASE("an interrupt stops the launch and the verification of every CPU strategy") {
  for (const std::string_view strategy : get_density_strategies(DeviceKind::cpu)) {
    CAPTURE(strategy);
    const auto fixture = make_density_case(make_density_parameters(strategy, Type::f64, 301,
                                                                   Distribution::uniform, 3001, 0.07))
                             .prepare(get_cpu_runner().context());
    Record record;
    set_interrupted(true);
    fixture->launch({.count = 3001});
    CHECK_THROWS_AS(fixture->verify(3001, record), Interrupted);
    set_interrupted(false);
    // The launch returned before it computed the estimate.
    if (strategy == "fast") {
      CHECK_THROWS_AS(fixture->verify(3001, record), CheckFailed);
    } else {
      fixture->verify(3001, record);
      CHECK(record.error == 1);
    }
  }
}

TEST_CASE("2^26 samples stay within the error bound, for every distribution", "[gpu][large]") {
  get_gpu_runner();
  const Type type = GENERATE(Type::f32, Type::f64);
  const auto weights = GENERATE(std::optional<Weights>{}, Weights::unit);
  const auto distribution = GENERATE(Distribution::uniform, Distribution::normal, Distribution::skewed,
                                     Distribution::sorted, Distribution::same);
  for (const std::string_view strategy : {"tuned", "fast"}) {
    Parameters parameters = make_density_parameters(strategy, type, 64, distribution, 1U << 26, 0.02);
    parameters.weights = weights;
    INFO(format_case_name(parameters));
    CHECK(launch_and_verify(get_gpu_runner(), parameters, 1U << 26).error.value() <=
          (type == Type::f32 ? 1e-5 : 1e-11));
  }
}

}  // namespace
}  // namespace atombench::testing
