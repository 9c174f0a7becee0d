// Synthetic results with round figures, for tests of files and reports.
#pragma once

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

#include "core/result.hpp"
#include "core/workloads.hpp"

namespace atombench::fixtures {

inline constexpr std::uint64_t events = 1U << 28;

// Eleven measurements whose confidence interval is ±0.4%, at a clock of 2 GHz.
inline Record make_timed_record(Parameters parameters, double seconds) {
  Record record{.parameters = std::move(parameters), .outcome = Outcome::verified, .clock_mhz = 2000};
  for (int i = -5; i <= 5; ++i) record.seconds.push_back(seconds * (1 + 0.001 * i));
  return record;
}

inline Record make_record_at_rate(const Parameters& parameters, double giga_events_per_s) {
  const std::uint64_t timed = parameters.events.value_or(events);
  Record record = make_timed_record(parameters, static_cast<double>(timed) / giga_events_per_s / 1e9);
  record.timed_events = timed;
  if (parameters.benchmark == Benchmark::histogram) record.bytes = 4 * timed;
  if (parameters.strategy == "direct") record.pairs = timed * parameters.points.value();
  return record;
}

inline Parameters make_add_parameters(Type type, const ContentionRow& row, Space space = Space::global) {
  return make_atomics_parameters(Op::add, type, space, row.addresses, row.layout);
}

inline Parameters make_uniform_histogram(const char* strategy, std::uint64_t bins) {
  return make_histogram_parameters(strategy, Type::f32, bins, Distribution::uniform, events);
}

inline Parameters make_overhead_parameters(Study study, const char* strategy) {
  return {.benchmark = Benchmark::overheads, .study = study, .strategy = strategy};
}

// 100 SMs of 125 cores at 2 GHz: 50,000 BogoGFLOPS. It reads memory at 4,000 GB/s.
inline Result make_gpu_result(std::string name = "NVIDIA Model A") {
  Result result{.date = "2026-01-02T03:04:05Z",
                .device = {.name = std::move(name),
                           .capability = Capability{.major = 9, .minor = 0},
                           .sms = 100,
                           .cores_per_sm = 125,
                           .clock_mhz = 2000,
                           .clock_kind = ClockKind::driver},
                .system = {.driver = "580.1"}};
  auto& records = result.records;
  records.emplace_back(make_timed_record(make_read_ceiling(), 1e-3)).bytes = 4'000'000'000;
  for (const auto& [type, scale] : {std::pair{Type::f32, 1.0}, {Type::f64, 0.5}}) {
    for (std::size_t row = 0; const double rate : {0.5, 3.0, 100.0, 600.0}) {
      records
          .emplace_back(
              make_record_at_rate(make_add_parameters(type, contention_rows.at(row++)), scale * rate))
          .implementation = Implementation::native;
    }
    records.emplace_back(make_record_at_rate(make_classic_density(type), scale * 0.03)).error = 2e-7;
  }
  for (const std::uint64_t addresses : {32, 1024}) {
    records.push_back(make_record_at_rate(
        make_add_parameters(Type::f32, {.addresses = {addresses}, .layout = Layout::packed}), 16));
  }
  records.push_back(make_record_at_rate(make_classic_histogram(1), 1.25));
  records.push_back(make_record_at_rate(make_classic_histogram(classic::bins), 3));
  for (const std::uint64_t bins : {256, 4096, 1 << 20}) {
    records.push_back(make_record_at_rate(make_uniform_histogram("global", bins), 4));
    records.push_back(make_record_at_rate(make_uniform_histogram("tuned", bins), 800));
    records.push_back(make_record_at_rate(make_uniform_histogram("cub", bins), bins == 256 ? 900 : 90));
  }
  records.push_back(make_timed_record(make_overhead_parameters(Study::startup, "launch"), 4e-6));
  return result;
}

inline Record& find_record(Result& result, const Parameters& parameters) {
  const auto found = std::ranges::find(result.records, parameters, &Record::parameters);
  if (found == result.records.end()) throw std::logic_error("no case " + format_case_name(parameters));
  return *found;
}

inline void slow_down(Record& record, double factor) {
  for (double& sample : record.seconds) sample *= factor;
}

inline void set_outcome(Record& record, Outcome outcome, std::string why) {
  record = {.parameters = record.parameters, .outcome = outcome, .note = std::move(why)};
}

}  // namespace atombench::fixtures
