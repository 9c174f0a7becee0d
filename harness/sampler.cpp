#include "harness/sampler.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <set>
#include <utility>

#include "core/containers.hpp"

namespace atombench {
namespace {

constexpr std::size_t min_measurements = 7;  // a confidence interval needs six
constexpr std::size_t max_measurements = 161;
constexpr double target_uncertainty = 0.0025;  // so that two runs agree within 1%

// After this time, a slow case stops with fewer than min_measurements.
constexpr double slow_case_seconds = 5;
constexpr std::size_t min_slow_case_measurements = 3;

// Host times drift with the host's load, so more of them would not make runs agree.
constexpr std::size_t max_host_measurements = 41;
constexpr double host_timeout_seconds = 0.1;

// Before Hopper the global timer has a resolution of 1 µs, so a shorter span gives too coarse a clock rate.
constexpr double min_clock_span_seconds = 200e-6;
constexpr double clock_tolerance = 0.02;

std::optional<double> get_clock_hz(const Measurement& measurement) {
  if (measurement.span_seconds < min_clock_span_seconds) return {};
  return measurement.cycles / measurement.span_seconds;
}

// A power cap is the normal state of a T4 or a laptop GPU. It matters only through the clock changes that it
// causes.
bool invalidates_measurement(Disturbance disturbance) { return disturbance != Disturbance::power_cap; }

}  // namespace

Sampler::Sampler(const LaunchPlan& plan)
    : timer_(plan.timer),
      statistic_(plan.placements_per_measurement > 0 ? Statistic::mean : Statistic::median),
      max_seconds_(plan.max_sampling_seconds) {}

void Sampler::add(Measurement measurement) { measurements_.push_back(std::move(measurement)); }

Sampler::Classification Sampler::classify_measurements() const {
  std::vector<double> clocks_hz;
  for (const Measurement& measurement : measurements_) {
    if (const auto hz = get_clock_hz(measurement)) clocks_hz.push_back(*hz);
  }
  const double median_hz = clocks_hz.empty() ? 0 : compute_median(clocks_hz);

  Classification result;
  std::set<Disturbance> observed;
  double cycles = 0;
  double span_seconds = 0;
  for (const Measurement& measurement : measurements_) {
    std::vector<Disturbance> disturbances = measurement.disturbances;
    if (const auto hz = get_clock_hz(measurement); hz && std::abs((*hz / median_hz) - 1) > clock_tolerance) {
      disturbances.push_back(Disturbance::clock_change);
    } else {
      cycles += measurement.cycles;
      span_seconds += measurement.span_seconds;
    }
    const bool is_rejected = std::ranges::any_of(disturbances, invalidates_measurement);
    (is_rejected ? result.rejected : result.accepted).push_back(measurement.seconds);
    observed.insert(disturbances.begin(), disturbances.end());
  }
  if (span_seconds > 0) result.clock_mhz = cycles / span_seconds / 1e6;
  result.disturbances = to_vector(observed);
  return result;
}

bool Sampler::is_done(double elapsed_seconds) const {
  if (measurements_.size() < min_measurements) {
    return measurements_.size() >= min_slow_case_measurements && elapsed_seconds > slow_case_seconds;
  }
  if (elapsed_seconds > max_seconds_ || measurements_.size() >= max_measurements) return true;
  const std::vector<double> accepted = classify_measurements().accepted;
  if (accepted.size() < min_measurements) return false;
  if (timer_ == Timer::host &&
      (elapsed_seconds > host_timeout_seconds || accepted.size() >= max_host_measurements))
    return true;
  return compute_uncertainty(summarize(accepted, statistic_)) <= target_uncertainty;
}

void Sampler::fill_record(Record& record) const {
  Classification classification = classify_measurements();
  record.clock_mhz = classification.clock_mhz;
  record.disturbances = std::move(classification.disturbances);
  record.seconds = std::move(classification.accepted);
  if (record.seconds.size() >= min_measurements || classification.rejected.empty()) {
    record.disturbed_seconds = std::move(classification.rejected);
  } else {
    append_range(record.seconds, classification.rejected);
    record.disturbed = true;
  }
}

}  // namespace atombench
