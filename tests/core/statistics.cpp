#include "core/statistics.hpp"

#include <catch2/catch_test_macros.hpp>
#include <vector>

using namespace atombench;

namespace {

Summary summarize_one_to(std::size_t n) {
  std::vector<double> samples;
  for (std::size_t sample = n; sample > 0; --sample) samples.push_back(static_cast<double>(sample));
  return summarize(samples);
}

}  // namespace

TEST_CASE("median, best and spread") {
  CHECK(summarize_one_to(4).center == 2.5);
  CHECK(summarize_one_to(5).center == 3);
  CHECK(summarize_one_to(5).best == 1);
  CHECK(summarize_one_to(5).spread == 2.0 / 3);
  CHECK_FALSE(summarize_one_to(1).spread);
}

TEST_CASE("the confidence interval has the sign test's ranks") {
  CHECK_FALSE(summarize_one_to(5).confidence);
  CHECK(summarize_one_to(6).confidence.value().low == 1);
  CHECK(summarize_one_to(6).confidence.value().high == 6);
  CHECK(summarize_one_to(20).confidence.value().low == 6);
  CHECK(summarize_one_to(20).confidence.value().high == 15);
  CHECK(summarize_one_to(100).confidence.value().low == 40);
  CHECK(summarize_one_to(100).confidence.value().high == 61);
}

TEST_CASE("the mean of two speeds is stable where their median jumps") {
  const auto make_times = [](std::size_t slow_count) {
    std::vector times(100, 1.0);
    std::fill_n(times.begin(), slow_count, 2.0);
    return times;
  };
  CHECK(summarize(make_times(49)).center == 1);
  CHECK(summarize(make_times(51)).center == 2);
  CHECK(summarize(make_times(49), Statistic::mean).center == 1.49);
  CHECK(summarize(make_times(51), Statistic::mean).center == 1.51);
}

TEST_CASE("the confidence interval of the mean is Student's") {
  // t(0.975, 5) = 2.5706, and the standard error of 1 to 6 is 0.76376.
  const Interval interval =
      summarize(std::vector<double>{1, 2, 3, 4, 5, 6}, Statistic::mean).confidence.value();
  CHECK(std::abs(interval.high - 3.5 - 1.9633) < 0.004);
  CHECK(std::abs(3.5 - interval.low - 1.9633) < 0.004);
}
