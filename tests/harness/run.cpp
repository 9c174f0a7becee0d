// The run loop and its error handling.
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "harness/array.hpp"
#include "harness/ceilings.hpp"
#include "harness/gpu/blocking_kernel.hpp"
#include "harness/gpu/device_lock.hpp"
#include "harness/interrupt.hpp"
#include "tests/support/devices.hpp"

namespace atombench::testing {
namespace {

using Catch::Matchers::ContainsSubstring;

struct FakeSpec {
  LaunchPlan plan;
  std::function<void(const Context&, IndexRange)> launch = [](const Context&, IndexRange) {};
  std::function<void()> verify = [] {};
};

// Reports a duration per unit of one microsecond.
class FakeFixture final : public Fixture {
 public:
  FakeFixture(const Context& context, const Parameters& /*parameters*/, FakeSpec spec)
      : context_(context), spec_(std::move(spec)) {}

  [[nodiscard]] LaunchPlan get_plan() const override { return spec_.plan; }
  void reset() override { units_ = 0; }
  void launch(IndexRange range) override {
    spec_.launch(context_, range);
    units_ += range.count;
  }
  double read_seconds(double /*timer_seconds*/) override { return static_cast<double>(units_) * 1e-6; }
  void verify(std::uint64_t units, Record& record) override {
    spec_.verify();
    record.timed_events = units;
  }

 private:
  const Context& context_;
  FakeSpec spec_;
  std::uint64_t units_ = 0;
};

Case make_fake_case(const FakeSpec& spec) { return make_case<FakeFixture>({}, spec); }

TEST_CASE("slow work is split into short launches, of a prefix or of everything") {
  const LaunchPolicy launch_policy =
      GENERATE(LaunchPolicy::prefix, LaunchPolicy::long_prefix, LaunchPolicy::chunked);
  std::uint64_t max_launch_units = 0;
  const Record record = require_verified(
      get_cpu_runner(), make_fake_case({.plan = {.units = 1'000'000, .launch_policy = launch_policy},
                                        .launch = [&](const Context&, IndexRange range) {
                                          max_launch_units = std::max(max_launch_units, range.count);
                                        }}));
  CHECK(max_launch_units >= 3000);
  CHECK(max_launch_units < 50'000);
  CHECK(record.timed_events == (launch_policy == LaunchPolicy::chunked ? 1'000'000 : max_launch_units));
}

TEST_CASE("a case that fails its check has no rate") {
  const Record record =
      run_case(get_cpu_runner(), make_fake_case({.verify = [] { throw CheckFailed("bin 3"); }}));
  CHECK(record.outcome == Outcome::failed);
  CHECK(record.note == "bin 3");
  CHECK(record.seconds.empty());
}

RUNNER_TEST_CASE(too_large, "a case that does not fit in memory is skipped, and the run continues") {
  const Case huge{.prepare = [](const Context& context) {
    // Linux grants this much if it is never touched, and so does the driver under WSL.
    const Array<char> array(context, context.device.memory_bytes.value());
    return make_fake_case({}).prepare(context);
  }};
  Result result;
  run_cases(runner, std::vector{huge, make_read_case()}, result);
  REQUIRE(result.records.size() == 2);
  CHECK(result.records[0].outcome == Outcome::skipped);
  CHECK_THAT(result.records[0].note.value(), ContainsSubstring("of memory available"));
  CHECK(result.records[1].outcome == Outcome::verified);
}

RUNNER_TEST_CASE(ceilings, "an FMA loop verifies, and fails verification for more steps than it ran") {
  const Case fma = make_fma_case(GENERATE(Type::f32, Type::f64));
  const Record record = require_verified(runner, fma);
  CHECK(record.flops == 2 * record.timed_events.value());

  const auto fixture = fma.prepare(runner.context());
  fixture->launch({.count = 2});
  Record ignored;
  CHECK_NOTHROW(fixture->verify(2, ignored));
  CHECK_THROWS_AS(fixture->verify(3, ignored), CheckFailed);
}

TEST_CASE("a request to stop keeps the finished cases") {
  Result result;
  run_cases(get_cpu_runner(), std::vector(3, make_fake_case({})), result,
            {.on_finish = [&](const Record&) { set_interrupted(result.records.size() == 2); }});
  set_interrupted(false);
  CHECK(result.partial);
  CHECK(result.records.size() == 2);
}

TEST_CASE("an interrupt ends a long case at its next launch, and discards it") {
  int launch_count = 0;
  const auto launch = [&](const Context&, IndexRange) { set_interrupted(++launch_count >= 50); };
  const Case long_case =
      make_fake_case({.plan = {.units = 1U << 30, .launch_policy = LaunchPolicy::chunked}, .launch = launch});
  Result result;
  run_cases(get_cpu_runner(), std::vector{make_fake_case({}), long_case}, result);
  set_interrupted(false);
  CHECK(launch_count == 50);
  CHECK(result.partial);
  CHECK(result.records.size() == 1);
}

TEST_CASE("a chunked case that would exceed its time limit is timed on a prefix") {
  const Record record =
      require_verified(get_cpu_runner(), make_fake_case({.plan = {.units = 7'000'000,
                                                                  .launch_policy = LaunchPolicy::chunked,
                                                                  .max_measurement_seconds = 0.1}}));
  CHECK(record.timed_events > 90'000U);
  CHECK(record.timed_events <= 100'000U);
}

TEST_CASE("a measurement of many launches does not use the blocking kernel", "[gpu]") {
  DeviceRunner& runner = get_gpu_runner();
  const auto get_timer = [&](std::uint64_t units) {
    return require_verified(
               runner, make_fake_case({.plan = {.units = units, .launch_policy = LaunchPolicy::chunked}}))
        .timer;
  };
  CHECK(get_timer(7'000'000) == Timer::events);
  CHECK(get_timer(70'000) == runner.resolve_timer(Timer::gated));
}

TEST_CASE("a CUDA error behind the blocking kernel fails its case, and leaves no kernel waiting", "[gpu]") {
  int launches = 0;
  const auto launch = [&](const Context&, IndexRange) {
    if (++launches > 1) ATOMBENCH_CUDA(cudaErrorInvalidValue);
  };
  Result result;
  run_cases(get_gpu_runner(),
            std::vector{make_read_case(), make_fake_case({.launch = launch}), make_read_case()}, result);
  REQUIRE(result.records.size() == 3);
  CHECK(result.records[0].outcome == Outcome::verified);
  CHECK_THAT(result.records[1].note.value(), ContainsSubstring("invalid argument"));
  CHECK(result.records[2].outcome == Outcome::verified);
}

TEST_CASE("the blocking kernel is released if enqueueing throws, and times out if the host stalls", "[gpu]") {
  BlockingKernel blocking_kernel(get_gpu_runner().context().stream);
  if (!blocking_kernel.is_supported()) SKIP("launches block here");
  CHECK_THROWS(blocking_kernel.block_during([] { throw std::runtime_error("while queueing"); }));
  get_gpu_runner().wait();
  CHECK(!blocking_kernel.timed_out());
  blocking_kernel.block_during([] { get_gpu_runner().wait(); });
  CHECK(blocking_kernel.timed_out());
}

// After an error that CUDA cannot recover from, every call fails.
class FailingRunner final : public DeviceRunner {
 public:
  [[nodiscard]] const Context& context() const override { return get_cpu_runner().context(); }
  [[nodiscard]] Timer resolve_timer(Timer requested) const override { return requested; }
  Measurement time_work(const LaunchPlan& /*plan*/, const Work& work) override {
    work();
    wait();
    return {};
  }
  void wait() override { ATOMBENCH_CUDA(state); }

  cudaError_t state = cudaSuccess;
};

TEST_CASE("a fatal CUDA error fails its case, and keeps the earlier records") {
  FailingRunner runner;
  const Case fatal =
      make_fake_case({.launch = [&](const Context&, IndexRange) { runner.state = cudaErrorIllegalAddress; }});
  Result result;
  run_cases(runner, std::vector{make_fake_case({}), fatal, make_fake_case({})}, result);
  CHECK(result.partial);
  REQUIRE(result.records.size() == 2);
  CHECK(result.records[0].outcome == Outcome::verified);
  CHECK_THAT(result.records[1].note.value(), ContainsSubstring("illegal memory access"));
}

TEST_CASE("one run at a time holds a GPU") {
  const DeviceLock second("test");
  {
    const DeviceLock first("test");
    REQUIRE(first.try_lock());
    CHECK(!second.try_lock());
  }
  CHECK(second.try_lock());
}

}  // namespace
}  // namespace atombench::testing
