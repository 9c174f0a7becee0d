#include "core/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <vector>

namespace atombench {
namespace {

std::vector<double> make_sorted_copy(std::span<const double> values) {
  std::vector<double> sorted(values.begin(), values.end());
  std::ranges::sort(sorted);
  return sorted;
}

double get_quantile(const std::vector<double>& sorted, double fraction) {
  const double position = fraction * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(position);
  const std::size_t above = std::min(below + 1, sorted.size() - 1);
  return std::lerp(sorted.at(below), sorted.at(above), position - static_cast<double>(below));
}

// The largest k for which fewer than k of n samples fall below the true median with probability at most 2.5%.
std::size_t compute_confidence_rank(std::size_t n) {
  double log_term = -static_cast<double>(n) * std::log(2.0);
  double tail = std::exp(log_term);
  std::size_t rank = 0;
  while (tail <= 0.025) {
    log_term += std::log(static_cast<double>(n - rank) / static_cast<double>(rank + 1));
    tail += std::exp(log_term);
    ++rank;
  }
  return rank;
}

double compute_mean(const std::vector<double>& values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

// Student's 95% interval, limited to the range of the samples. From five degrees of freedom, the
// approximation of the t quantile is within 0.2%.
Interval compute_mean_interval(const std::vector<double>& sorted, double mean) {
  const auto count = static_cast<double>(sorted.size());
  double square_sum = 0;
  for (const double value : sorted) square_sum += (value - mean) * (value - mean);
  const double degrees = count - 1;
  const double t_quantile = 1.96 + (2.372 / degrees) + (3.35 / (degrees * degrees));
  const double half_width = t_quantile * std::sqrt(square_sum / degrees / count);
  return {.low = std::max(mean - half_width, sorted.front()),
          .high = std::min(mean + half_width, sorted.back())};
}

}  // namespace

double compute_median(std::span<const double> values) { return get_quantile(make_sorted_copy(values), 0.5); }

Summary summarize(std::span<const double> samples, Statistic statistic) {
  const std::vector<double> sorted = make_sorted_copy(samples);
  const bool uses_mean = statistic == Statistic::mean;
  Summary summary{.center = uses_mean ? compute_mean(sorted) : get_quantile(sorted, 0.5),
                  .best = sorted.front()};
  if (const std::size_t rank = compute_confidence_rank(sorted.size()); rank > 0) {
    summary.confidence = uses_mean ? compute_mean_interval(sorted, summary.center)
                                   : Interval{.low = sorted[rank - 1], .high = sorted[sorted.size() - rank]};
  }
  if (sorted.size() > 1)
    summary.spread = (get_quantile(sorted, 0.75) - get_quantile(sorted, 0.25)) / summary.center;
  return summary;
}

std::optional<double> compute_uncertainty(const Summary& summary) {
  if (!summary.confidence) return std::nullopt;
  return (summary.confidence->high - summary.confidence->low) / (2 * summary.center);
}

}  // namespace atombench
