// The placement logic, in host memory.
#include "harness/strategy_runner.hpp"

#include <set>

#include "tests/support/gpu.hpp"

namespace atombench::testing {
namespace {

constexpr std::uint64_t sample_count = 100'000;
constexpr std::size_t bin_count = 4096;

// Counts sample i in bin i % bin_count, and logs each launch.
struct CountingStrategy {
  std::vector<IndexRange> ranges;
  std::set<void*> outputs;
  std::set<void*> scratch_buffers;

  StrategyRunner make_runner(OutputSpec spec, const Parameters& parameters = {}) {
    spec.bytes = bin_count * sizeof(unsigned);
    const auto launch = [this](IndexRange range, LaunchBuffers buffers) {
      ranges.push_back(range);
      outputs.insert(buffers.output);
      scratch_buffers.insert(buffers.scratch);
      for (std::uint64_t i = range.first; i < range.first + range.count; ++i)
        ++static_cast<unsigned*>(buffers.output)[i % bin_count];
    };
    return {get_cpu_runner().context(), parameters, {.launch = launch, .scratch_bytes = 100}, spec};
  }
};

const OutputSpec moving_output{.accumulates = true, .free_bytes = 64U << 20};

void measure(StrategyRunner& runner, double seconds) {
  runner.advance_placement();
  runner.launch({.count = sample_count});
  runner.update_rate(seconds);
}

void check_counts(StrategyRunner& runner, std::uint64_t expected_total) {
  std::vector<unsigned> expected(bin_count);
  for (std::uint64_t i = 0; i < expected_total; ++i) ++expected[i % bin_count];
  CHECK(std::ranges::equal(std::span(runner.merge_output<unsigned>(), bin_count), expected));
}

TEST_CASE("a measurement is split into launches of at least 250 microseconds, each on a new placement") {
  CountingStrategy strategy;
  StrategyRunner runner = strategy.make_runner(moving_output);
  for (int i = 0; i < 21; ++i) measure(runner, 2.6e-3);
  CHECK(runner.get_used_copy_count() == 10);
  CHECK(strategy.ranges.size() == 1 + (20 * 10));
  CHECK(strategy.outputs.size() > 180);
  CHECK(strategy.scratch_buffers.size() > 18);
  check_counts(runner, sample_count);
}

TEST_CASE("a short measurement is one launch, even after a slow first one") {
  CountingStrategy strategy;
  StrategyRunner runner = strategy.make_runner(moving_output);
  for (const double seconds : {0.1, 400e-6, 400e-6}) measure(runner, seconds);
  CHECK(runner.get_used_copy_count() == 1);
  check_counts(runner, sample_count);
}

TEST_CASE("a split respects the minimum launch size") {
  CountingStrategy strategy;
  OutputSpec spec = moving_output;
  spec.min_launch_samples = 30'000;
  StrategyRunner runner = strategy.make_runner(spec);
  for (int i = 0; i < 2; ++i) measure(runner, 0.04);
  CHECK(runner.get_used_copy_count() == 3);
}

TEST_CASE("chunks are not split once every copy is in use") {
  CountingStrategy strategy;
  StrategyRunner runner = strategy.make_runner(moving_output);
  measure(runner, 1);
  strategy.ranges.clear();
  runner.advance_placement();
  constexpr std::uint64_t chunk_size = 1U << 15;
  for (std::uint64_t chunk = 0; chunk < 40; ++chunk) runner.launch({chunk * chunk_size, chunk_size});
  CHECK(strategy.ranges.size() == 32 + 39);
  check_counts(runner, 40 * chunk_size);
}

TEST_CASE("a relaunch starts from zero, and its launches are no longer than the timed ones") {
  CountingStrategy strategy;
  StrategyRunner runner = strategy.make_runner(moving_output);
  for (int i = 0; i < 2; ++i) measure(runner, 2.6e-3);
  const std::uint64_t timed_size = strategy.ranges.at(1).count;
  for (const unsigned copy_count : {1, 10}) {
    strategy = {};
    runner.relaunch(50'000, copy_count);
    CHECK(strategy.outputs.size() == copy_count);
    CHECK(std::ranges::max(strategy.ranges, {}, &IndexRange::count).count <= timed_size);
    check_counts(runner, 50'000);
  }
}

TEST_CASE("an output that is overwritten moves, is poisoned, and is never split") {
  CountingStrategy strategy;
  StrategyRunner runner = strategy.make_runner({.free_bytes = 64U << 20});
  for (int i = 0; i < 3; ++i) measure(runner, 0.04);
  CHECK(strategy.ranges.size() == 3);
  CHECK(strategy.outputs.size() == 3);
  runner.advance_placement();
  CHECK(runner.merge_output<unsigned>()[bin_count - 1] == ~0U);
}

TEST_CASE("a fixed placement is neither moved nor split") {
  CountingStrategy strategy;
  StrategyRunner runner = strategy.make_runner({.accumulates = true}, {.offset = 128});
  for (int i = 0; i < 3; ++i) measure(runner, 0.04);
  LaunchPlan plan;
  runner.configure_plan(plan);
  CHECK(plan.placements_per_measurement == 0);
  CHECK(strategy.ranges.size() == 3);
  CHECK(strategy.outputs.size() == 1);
  check_counts(runner, sample_count);
}

}  // namespace
}  // namespace atombench::testing
