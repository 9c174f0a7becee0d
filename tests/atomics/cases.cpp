#include <algorithm>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <cmath>
#include <ranges>
#include <sstream>

#include "atomics/suite.hpp"
#include "core/statistics.hpp"
#include "tests/atomics/support.hpp"

namespace atombench::atomics {
namespace {

using testing::get_cpu_runner;
using testing::get_gpu_runner;
using testing::require_verified;

Record measure_latency(Space space) {
  Parameters parameters = make_atomics_parameters(Op::add, Type::u32, space, {1}, Layout::packed);
  parameters.measure = Measure::latency;
  return require_verified(get_gpu_runner(), make_atomics_case(parameters));
}

TEST_CASE("every CPU case passes verification, and fails it after a lost round") {
  for (const Case& test_case : make_atomics_suite(Suite::full, DeviceKind::cpu)) {
    CHECK(launch_and_verify(get_cpu_runner(), test_case.parameters, 100, 100).timed_events ==
          100 * get_cpu_runner().context().device.threads.value());
    CHECK_THROWS_AS(launch_and_verify(get_cpu_runner(), test_case.parameters, 99, 100), CheckFailed);
  }
}

TEST_CASE("a CPU skips GPU memory spaces") {
  const Record record =
      run_case(get_cpu_runner(),
               make_atomics_case(make_atomics_parameters(Op::add, Type::u32, Space::shared, {}, {})));
  CHECK(record.outcome == Outcome::skipped);
  CHECK(record.note == "a CPU supports only space host, but got shared");
}

TEST_CASE("every kernel variant matches its host replay or is skipped", "[gpu]") {
  const Context& context = get_gpu_runner().context();
  std::size_t replayed_count = 0;
  for (const auto& [variant, kernel] : get_kernel_registry()) {
    if (can_run(context, variant)) {
      require_replay_match(context, variant);
      ++replayed_count;
    } else {
      CHECK_THROWS_AS(find_kernel(variant, context.code), Skipped);
    }
  }
  // Even sm_60 supports most variants.
  CHECK(2 * replayed_count > get_kernel_registry().size());
}

TEST_CASE("adds write nothing past the end of the counters", "[gpu]") {
  const Context& context = get_gpu_runner().context();
  const KernelVariant variant{Op::add, GENERATE(Type::u32, Type::f64),
                              GENERATE(Space::global, Space::shared, Space::cluster), ResultUse::summed};
  if (!can_run(context, variant)) SKIP("clusters require sm_90");
  for (const LaunchSpec& spec : make_verification_specs(variant, GENERATE(Layout::packed, Layout::random))) {
    constexpr std::size_t guard_bytes = 65536;
    const std::size_t counter_bytes = spec.geometry.get_total_bytes();
    KernelLauncher launcher(context, variant, spec, CounterPlacement(counter_bytes + guard_bytes));
    launcher.reset_counters();
    launcher.launch_rounds(spec.rounds);
    CHECK(std::ranges::count(launcher.read_counters() | std::views::drop(counter_bytes), std::byte{0}) ==
          guard_bytes);
    CHECK(launcher.sum_counters() == spec.operands.front() * spec.rounds * spec.geometry.get_thread_count());
  }
}

TEST_CASE("a timed launch that lost a round fails verification", "[gpu]") {
  const auto [op, type] = GENERATE(std::pair{Op::add, Type::f32}, std::pair{Op::inc, Type::u32},
                                   std::pair{Op::cas, Type::u64}, std::pair{Op::cas_max, Type::f32});
  const Parameters parameters =
      make_atomics_parameters(op, type, GENERATE(Space::global, Space::shared), {32}, Layout::packed);
  DeviceRunner& runner = get_gpu_runner();
  CHECK_NOTHROW(launch_and_verify(runner, parameters, 3, 3));
  CHECK_THROWS_AS(launch_and_verify(runner, parameters, 2, 3), CheckFailed);
}

TEST_CASE("a measurement of several launches counts every round", "[gpu]") {
  const Parameters parameters = make_atomics_parameters(GENERATE(Op::add, Op::cas), Type::u32, Space::global,
                                                        Addresses::per_thread(), Layout::packed);
  DeviceRunner& runner = get_gpu_runner();
  CHECK_NOTHROW(launch_and_verify(runner, parameters, 1000, 1000));
  CHECK_THROWS_AS(launch_and_verify(runner, parameters, 999, 1000), CheckFailed);
}

TEST_CASE("an explicit CAS loop counts its attempts", "[gpu]") {
  const auto run_cas_add = [](Addresses addresses) {
    return launch_and_verify(
        get_gpu_runner(),
        make_atomics_parameters(Op::cas_add, Type::f32, Space::global, addresses, Layout::packed), 2, 2);
  };
  const Record uncontended = run_cas_add(Addresses::per_thread());
  CHECK(uncontended.atomics == uncontended.timed_events);
  CHECK_FALSE(uncontended.limited_threads);
  const Record contended = run_cas_add({1});
  CHECK(contended.timed_events == 2 * max_block_threads);
  CHECK(contended.atomics > contended.timed_events);
  CHECK(contended.limited_threads == max_block_threads);
  CHECK(contended.active_sms == 1);
  CHECK(contended.implementation == Implementation::cas_loop);
}

TEST_CASE("latency is higher in global than in shared memory", "[gpu]") {
  const double shared_cycles = measure_latency(Space::shared).latency_clocks.value();
  CHECK(shared_cycles > 15);
  CHECK(measure_latency(Space::global).latency_clocks.value() > 2 * shared_cycles);
}

TEST_CASE("the global latency agrees with the event timer, and varies with the placement", "[gpu]") {
  const Record record = measure_latency(Space::global);
  const double timer_cycles = compute_median(record.seconds) * record.clock_mhz.value() * 1e6 /
                              static_cast<double>(record.timed_events.value());
  CHECK_THAT(record.latency_clocks.value(), Catch::Matchers::WithinRel(timer_cycles, 0.1));

  std::istringstream note(record.note.value());
  std::string word;
  double min_cycles = 0;
  double max_cycles = 0;
  REQUIRE(note >> word >> min_cycles >> word >> max_cycles);
  CHECK(min_cycles < max_cycles);
}

TEST_CASE("counters that exceed shared memory are skipped", "[gpu]") {
  const Parameters parameters =
      make_atomics_parameters(Op::add, Type::u32, Space::shared, {1U << 20}, Layout::random);
  const Record record = run_case(get_gpu_runner(), make_atomics_case(parameters));
  CHECK(record.outcome == Outcome::skipped);
}

TEST_CASE("a cluster case records at least the SMs that its blocks require", "[gpu]") {
  const Context& context = get_gpu_runner().context();
  if (!can_run(context, {Op::add, Type::u32, Space::cluster})) SKIP("clusters require sm_90");
  const Record record = launch_and_verify(
      get_gpu_runner(), make_atomics_parameters(Op::add, Type::u32, Space::cluster, {1}, Layout::packed), 1,
      1);
  const auto block_count = static_cast<int>(record.timed_events.value() / max_block_threads);
  const int sm_count = record.active_sms.value_or(context.device.sms.value());
  CHECK(sm_count <= block_count);
  CHECK(2 * sm_count >= block_count);
}

TEST_CASE("padded counters count every operation", "[gpu]") {
  Parameters parameters = make_atomics_parameters(Op::add, Type::u32, GENERATE(Space::global, Space::shared),
                                                  {200}, GENERATE(Layout::packed, Layout::random));
  parameters.stride = 128;
  DeviceRunner& runner = get_gpu_runner();
  const Record record = launch_and_verify(runner, parameters, 3, 3);
  if (parameters.space == Space::global) CHECK(record.counter_bytes == 200 * 128);
  CHECK_THROWS_AS(launch_and_verify(runner, parameters, 2, 3), CheckFailed);
}

TEST_CASE("padded counters count every operation on the CPU") {
  Parameters parameters = make_atomics_parameters(Op::add, Type::u32, Space::host, {200}, Layout::random);
  parameters.stride = 64;
  CHECK_NOTHROW(launch_and_verify(get_cpu_runner(), parameters, 100, 100));
  CHECK_THROWS_AS(launch_and_verify(get_cpu_runner(), parameters, 99, 100), CheckFailed);
}

TEST_CASE("a case with sm_fraction runs on that fraction of the SMs", "[gpu]") {
  Parameters parameters = make_atomics_parameters(Op::add, Type::u32, Space::global, {200}, Layout::random);
  parameters.sm_fraction = GENERATE(0.125, 0.5);
  const Record record = launch_and_verify(get_gpu_runner(), parameters, 3, 3);
  CHECK(record.active_sms ==
        std::max(1L, std::lround(*parameters.sm_fraction * get_gpu_runner().context().device.sms.value())));
}

}  // namespace
}  // namespace atombench::atomics
