// Every metric that is derived from a result's raw measurements.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/result.hpp"
#include "core/statistics.hpp"

namespace atombench {

// A case is noisy when half its confidence interval is more than this share of its median.
inline constexpr double noisy_uncertainty = 0.02;

// A metric is empty where it does not apply. A failed or skipped case has none but `bogogflops`.
struct Metrics {
  std::optional<double> seconds;  // the median or, over counter placements, the mean
  std::optional<double> best_seconds;
  std::optional<double> worst_seconds;
  std::optional<double> seconds_low;  // its 95% confidence interval
  std::optional<double> seconds_high;
  std::optional<double> uncertainty;
  std::optional<double> spread;
  bool noisy = false;
  bool prefix = false;      // only the start of the input was timed
  bool exceeds_l2 = false;  // the counters are larger than the L2
  std::optional<double> events_per_s;
  std::optional<double> best_events_per_s;
  std::optional<double> events_per_clock;
  std::optional<double> events_per_clock_per_sm;
  std::optional<double> bogogflops;
  std::optional<double> events_per_s_per_bogogflop;
  std::optional<double> bytes_per_s;
  std::optional<double> read_share;  // of the read ceiling of the same run
  std::optional<double> flops_per_s;
  std::optional<double> fma_share;   // of the FMA ceiling of the same run and type
  bool noisy_ceiling = false;        // the ceiling of either share is noisy
  std::optional<double> peak_share;  // of BogoGFLOPS, or for f64 of the device's fraction of it
  std::optional<double> pairs_per_s;
  std::optional<double> efficiency;  // millions of pairs per second per BogoGFLOP
  std::optional<double> atomics_per_s;
  std::optional<double> atomics_per_event;
  std::optional<double> latency_seconds;
  std::optional<double> gap_seconds;  // the part of a measurement during which the GPU was idle
};

template <class Self, class Visit>
  requires std::is_same_v<std::remove_const_t<Self>, Metrics>
void for_each_field(Self& self, Visit visit) {
  visit("seconds", self.seconds);
  visit("events_per_s", self.events_per_s);
  visit("events_per_clock", self.events_per_clock);
  visit("bogogflops", self.bogogflops);
  visit("events_per_s_per_bogogflop", self.events_per_s_per_bogogflop);
  visit("best_seconds", self.best_seconds);
  visit("worst_seconds", self.worst_seconds);
  visit("best_events_per_s", self.best_events_per_s);
  visit("seconds_low", self.seconds_low);
  visit("seconds_high", self.seconds_high);
  visit("uncertainty", self.uncertainty);
  visit("spread", self.spread);
  visit("noisy", self.noisy);
  visit("prefix", self.prefix);
  visit("events_per_clock_per_sm", self.events_per_clock_per_sm);
  visit("bytes_per_s", self.bytes_per_s);
  visit("read_share", self.read_share);
  visit("flops_per_s", self.flops_per_s);
  visit("fma_share", self.fma_share);
  visit("peak_share", self.peak_share);
  visit("pairs_per_s", self.pairs_per_s);
  visit("efficiency", self.efficiency);
  visit("atomics_per_s", self.atomics_per_s);
  visit("atomics_per_event", self.atomics_per_event);
  visit("latency_seconds", self.latency_seconds);
  visit("gap_seconds", self.gap_seconds);
  visit("exceeds_l2", self.exceeds_l2);
}

// A case with its metrics. It points into its result, which must outlive it.
struct CaseResult {
  const Result* result = nullptr;
  const Record* record = nullptr;
  Metrics metrics;

  [[nodiscard]] const Parameters& parameters() const { return record->parameters; }
  [[nodiscard]] bool is_quoted() const { return result->origin == Origin::quoted; }
  // Whether it has a time, and its output is not known to be wrong.
  [[nodiscard]] bool is_valid() const { return metrics.seconds && record->outcome != Outcome::wrong; }
};

// One for each record, in the records' order.
std::vector<CaseResult> derive_case_results(const Result& result);

enum class Metric : std::uint8_t { rate, per_bogogflop, per_clock };

constexpr std::string_view get_name(Metric metric) {
  switch (metric) {
    case Metric::rate: return "rate";
    case Metric::per_bogogflop: return "per-bogogflop";
    case Metric::per_clock: return "per-clock";
  }
  return {};
}

// What a case's speed counts. `time` and `latency` cases count one operation, and are shown as its duration.
enum class Quantity : std::uint8_t { events, bytes, flops, time, latency };
Quantity get_quantity(const Parameters& parameters);

// The case's quantity per second, per second per BogoGFLOP, or per cycle. Higher is better. A time is not
// normalized, and a latency only by the clock.
std::optional<double> compute_speed(const CaseResult& case_result, Metric metric = Metric::rate);

// The minimum and maximum time, relative to the median. Empty for a single measurement.
std::optional<Interval> compute_relative_range(const CaseResult& case_result);

struct Ratio {
  double value = 0;
  // From the ends of both confidence intervals, or of the samples where they are too few for one. Empty if
  // either side has a single sample.
  std::optional<Interval> interval;
};

// How many times as fast `reading` is as `baseline`.
std::optional<Ratio> compute_speed_ratio(const CaseResult& case_result, const CaseResult& baseline,
                                         Metric metric = Metric::rate);

struct Offset {
  double seconds = 0;
  double share = 0;  // of the reference's time
};

// How much longer `reading` took than `reference`.
std::optional<Offset> compute_time_offset(const CaseResult& case_result, const CaseResult& reference);

}  // namespace atombench
