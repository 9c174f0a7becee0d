// Summary statistics of a case's measurements.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace atombench {

struct Interval {
  double low = 0;
  double high = 0;
};

// The median rejects outliers. The mean suits measurements with two modes, between which a median would jump.
enum class Statistic : std::uint8_t { median, mean };

struct Summary {
  double center = 0;  // the median or the mean
  double best = 0;
  // The 95% confidence interval of `center`. It needs six samples.
  std::optional<Interval> confidence;
  // The interquartile range divided by `center`. It needs two samples.
  std::optional<double> spread;
};

// These need at least one value.
double compute_median(std::span<const double> values);
Summary summarize(std::span<const double> samples, Statistic statistic = Statistic::median);

// Half the confidence interval's width, divided by `center`.
std::optional<double> compute_uncertainty(const Summary& summary);

}  // namespace atombench
