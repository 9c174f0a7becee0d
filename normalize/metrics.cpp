#include "normalize/metrics.hpp"

#include <algorithm>

#include "core/workloads.hpp"
#include "normalize/bogogflops.hpp"

namespace atombench {
namespace {

using Figure = std::optional<double>;

template <class Numerator, class Denominator>
Figure divide(const std::optional<Numerator>& numerator, const std::optional<Denominator>& denominator) {
  if (!numerator || !denominator || *denominator == 0) return std::nullopt;
  return static_cast<double>(*numerator) / static_cast<double>(*denominator);
}

Figure multiply(Figure figure, double factor) { return figure ? Figure{*figure * factor} : std::nullopt; }

// A quoted figure comes without a measured clock, so it uses the GPU's stated clock.
Figure get_clock_hz(const Result& result, const Record& record) {
  const bool stated = result.origin == Origin::quoted && !record.clock_mhz;
  return multiply(stated ? result.device.clock_mhz : record.clock_mhz, 1e6);
}

void add_statistics(Metrics& metrics, const Record& record) {
  const Summary summary = summarize(record.seconds, record.placements ? Statistic::mean : Statistic::median);
  metrics.seconds = summary.center;
  metrics.best_seconds = summary.best;
  metrics.worst_seconds = std::ranges::max(record.seconds);
  if (summary.confidence) {
    metrics.seconds_low = summary.confidence->low;
    metrics.seconds_high = summary.confidence->high;
  }
  if (summary.center > 0) {
    metrics.uncertainty = compute_uncertainty(summary);
    metrics.spread = summary.spread;
  }
  metrics.noisy = record.disturbed.value_or(false) || metrics.uncertainty.value_or(0) > noisy_uncertainty;
}

Metrics derive_metrics(const Result& result, const Record& record) {
  Metrics metrics{.bogogflops = compute_bogogflops(result.device)};
  if (record.seconds.empty() || record.outcome == Outcome::failed || record.outcome == Outcome::skipped) {
    return metrics;
  }
  add_statistics(metrics, record);
  const Parameters& parameters = record.parameters;
  const auto events = record.timed_events ? record.timed_events : parameters.events;
  const Figure clock = get_clock_hz(result, record);
  metrics.prefix = events < parameters.events;
  metrics.exceeds_l2 = result.device.l2_bytes && record.counter_bytes > result.device.l2_bytes;
  metrics.events_per_s = divide(events, metrics.seconds);
  metrics.best_events_per_s = divide(events, metrics.best_seconds);
  metrics.events_per_clock = divide(metrics.events_per_s, clock);
  metrics.events_per_clock_per_sm =
      divide(metrics.events_per_clock, record.active_sms ? record.active_sms : result.device.sms);
  metrics.events_per_s_per_bogogflop = divide(metrics.events_per_s, metrics.bogogflops);
  metrics.bytes_per_s = divide(record.bytes, metrics.seconds);
  metrics.flops_per_s = divide(record.flops, metrics.seconds);
  const Figure peak = multiply(metrics.bogogflops, 1e9);
  metrics.peak_share = divide(metrics.flops_per_s,
                              parameters.type == Type::f64 ? divide(peak, result.device.fp64_ratio) : peak);
  metrics.pairs_per_s = divide(record.pairs, metrics.seconds);
  metrics.efficiency = multiply(divide(metrics.pairs_per_s, metrics.bogogflops), 1e-6);
  metrics.atomics_per_s = divide(record.atomics, metrics.seconds);
  metrics.atomics_per_event = divide(record.atomics, events);
  metrics.latency_seconds = divide(record.latency_clocks, clock);
  // The busy time is measured separately, so it can slightly exceed the total.
  if (record.busy_seconds) {
    metrics.gap_seconds = std::max(0.0, metrics.seconds.value_or(0) - *record.busy_seconds);
  }
  return metrics;
}

Metrics find_ceiling_metrics(const std::vector<CaseResult>& case_results, const Parameters& parameters) {
  const auto found = std::ranges::find(case_results, parameters, &CaseResult::parameters);
  return found == case_results.end() ? Metrics{} : found->metrics;
}

std::optional<Interval> make_relative_interval(const CaseResult& case_result, Figure low_seconds,
                                               Figure high_seconds) {
  const Figure low = divide(low_seconds, case_result.metrics.seconds);
  const Figure high = divide(high_seconds, case_result.metrics.seconds);
  if (case_result.record->seconds.size() < 2 || !low || !high || *low == 0) return std::nullopt;
  return Interval{.low = *low, .high = *high};
}

// The factors by which the true time may lie below and above the median.
std::optional<Interval> get_relative_interval(const CaseResult& case_result) {
  const Metrics& metrics = case_result.metrics;
  return metrics.seconds_low ? make_relative_interval(case_result, metrics.seconds_low, metrics.seconds_high)
                             : compute_relative_range(case_result);
}

Figure get_rate(const CaseResult& case_result) {
  const Metrics& metrics = case_result.metrics;
  switch (get_quantity(case_result.parameters())) {
    case Quantity::events: return metrics.events_per_s;
    case Quantity::bytes: return metrics.bytes_per_s;
    case Quantity::flops: return metrics.flops_per_s;
    case Quantity::time: return divide(Figure{1}, metrics.seconds);
    case Quantity::latency: return divide(Figure{1}, metrics.latency_seconds);
  }
  return std::nullopt;
}

}  // namespace

std::vector<CaseResult> derive_case_results(const Result& result) {
  std::vector<CaseResult> case_results;
  case_results.reserve(result.records.size());
  for (const Record& record : result.records)
    case_results.push_back({&result, &record, derive_metrics(result, record)});

  const Metrics read = find_ceiling_metrics(case_results, make_read_ceiling());
  const Metrics fma32 = find_ceiling_metrics(case_results, make_fma_ceiling(Type::f32));
  const Metrics fma64 = find_ceiling_metrics(case_results, make_fma_ceiling(Type::f64));
  for (CaseResult& case_result : case_results) {
    Metrics& metrics = case_result.metrics;
    const Metrics& fma = case_result.parameters().type == Type::f64 ? fma64 : fma32;
    metrics.read_share = divide(metrics.bytes_per_s, read.bytes_per_s);
    metrics.fma_share = divide(metrics.flops_per_s, fma.flops_per_s);
    metrics.noisy_ceiling = (metrics.read_share && read.noisy) || (metrics.fma_share && fma.noisy);
  }
  return case_results;
}

Quantity get_quantity(const Parameters& parameters) {
  if (parameters.benchmark == Benchmark::ceiling) {
    return parameters.strategy == make_read_ceiling().strategy ? Quantity::bytes : Quantity::flops;
  }
  if (parameters.study == Study::timers || parameters.study == Study::startup) return Quantity::time;
  return parameters.measure.value_or(Measure::throughput) == Measure::throughput ? Quantity::events
                                                                                 : Quantity::latency;
}

std::optional<double> compute_speed(const CaseResult& case_result, Metric metric) {
  const Quantity unit = get_quantity(case_result.parameters());
  if (unit == Quantity::time) return get_rate(case_result);
  if (metric == Metric::per_bogogflop && unit != Quantity::latency)
    return divide(get_rate(case_result), case_result.metrics.bogogflops);
  if (metric == Metric::per_clock)
    return divide(get_rate(case_result), get_clock_hz(*case_result.result, *case_result.record));
  return get_rate(case_result);
}

std::optional<Interval> compute_relative_range(const CaseResult& case_result) {
  return make_relative_interval(case_result, case_result.metrics.best_seconds,
                                case_result.metrics.worst_seconds);
}

std::optional<Ratio> compute_speed_ratio(const CaseResult& case_result, const CaseResult& baseline,
                                         Metric metric) {
  const Figure value = divide(compute_speed(case_result, metric), compute_speed(baseline, metric));
  if (!value) return std::nullopt;
  Ratio ratio{.value = *value};
  const auto own = get_relative_interval(case_result);
  const auto other = get_relative_interval(baseline);
  if (own && other) {
    ratio.interval = {.low = *value * other->low / own->high, .high = *value * other->high / own->low};
  }
  return ratio;
}

std::optional<Offset> compute_time_offset(const CaseResult& case_result, const CaseResult& reference) {
  const Figure own = case_result.metrics.seconds;
  const Figure other = reference.metrics.seconds;
  if (!own || !other || *other == 0) return std::nullopt;
  return Offset{.seconds = *own - *other, .share = *own / *other - 1};
}

}  // namespace atombench
