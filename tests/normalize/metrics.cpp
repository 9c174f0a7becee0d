#include "normalize/metrics.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>

#include "compare/result_set.hpp"
#include "tests/support/results.hpp"

using namespace atombench;
using namespace atombench::fixtures;
using Catch::Approx;

namespace {

Metrics get_metrics(const Result& result, const Parameters& parameters) {
  return ResultSet(result).find(parameters)->metrics;
}

}  // namespace

TEST_CASE("BogoGFLOPS uses the stated clock, and events per cycle the measured one") {
  Result result = make_gpu_result();
  const Parameters tuned = make_uniform_histogram("tuned", 256);
  find_record(result, tuned).clock_mhz = 1000;
  const Metrics metrics = get_metrics(result, tuned);
  CHECK(metrics.events_per_s.value() == Approx(800e9));
  CHECK(metrics.events_per_s_per_bogogflop.value() == Approx(800e9 / 50'000));
  CHECK(metrics.events_per_clock.value() == Approx(800));
  CHECK(metrics.events_per_clock_per_sm.value() == Approx(8));
  CHECK(metrics.read_share.value() == Approx(0.8));
  find_record(result, tuned).clock_mhz.reset();
  CHECK_FALSE(get_metrics(result, tuned).events_per_clock);
}

TEST_CASE("efficiency is millions of pairs per second per BogoGFLOP") {
  CHECK(get_metrics(make_gpu_result(), make_classic_density(Type::f32)).efficiency.value() ==
        Approx(30 * 61'440 / 50'000.0));
}

TEST_CASE("a prefix's rate counts only what was timed") {
  Result result = make_gpu_result();
  find_record(result, make_uniform_histogram("global", 256)).timed_events = events / 4;
  const Metrics metrics = get_metrics(result, make_uniform_histogram("global", 256));
  CHECK(metrics.prefix);
  CHECK(metrics.events_per_s.value() == Approx(1e9));
}

TEST_CASE("a failed case has no rate") {
  Result result = make_gpu_result();
  find_record(result, make_classic_histogram(1)).outcome = Outcome::failed;
  CHECK_FALSE(get_metrics(result, make_classic_histogram(1)).events_per_s);
}

TEST_CASE("a case is noisy if it was disturbed or its median is uncertain") {
  Result result = make_gpu_result();
  Record& record = find_record(result, make_classic_histogram(1));
  CHECK_FALSE(get_metrics(result, record.parameters).noisy);
  SECTION("disturbed") { record.disturbed = true; }
  SECTION("uncertain") { record.seconds = {1, 1, 1, 1, 1, 1.05}; }
  CHECK(get_metrics(result, record.parameters).noisy);
}

TEST_CASE("a ratio's interval spans both confidence intervals") {
  const ResultSet result_set(make_gpu_result());
  const Ratio ratio = compute_speed_ratio(*result_set.find(make_uniform_histogram("tuned", 256)),
                                          *result_set.find(make_uniform_histogram("global", 256)))
                          .value();
  CHECK(ratio.value == Approx(200));
  CHECK(ratio.interval.value().low == Approx(200 * 0.996 / 1.004));
  CHECK(ratio.interval.value().high == Approx(200 * 1.004 / 0.996));
}

TEST_CASE("result sets of one name are disambiguated by the fields that differ") {
  std::vector results(4, make_gpu_result());
  results[0].system.driver = "570.2";
  results[1].label = "node7";
  std::vector<ResultSet> result_sets = make_result_sets(results);
  sort_and_disambiguate(result_sets);
  CHECK(result_sets[0].name == "Model A (driver 570.2)");
  CHECK(result_sets[1].name == "Model A (node7)");
  CHECK(result_sets[2].name == "Model A (driver 580.1) #1");
  CHECK(result_sets[3].name == "Model A (driver 580.1) #2");
}
