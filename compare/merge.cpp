#include "compare/merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace atombench {
namespace {

// Seconds per unit of work, because runs may time prefixes of different lengths. 0 without a speed.
double compute_unit_time(const CaseResult& source) {
  const auto speed = compute_speed(source);
  return speed && *speed > 0 ? 1 / *speed : 0;
}

Outcome get_outcome(const CaseResult& source) { return source.record->outcome; }

// Moves the sources that determine the time to the front, the median first, and returns them. Sources with
// wrong output count only if no source is valid.
std::span<CaseResult> select_timed_sources(std::vector<CaseResult>& sources) {
  const bool has_valid = std::ranges::any_of(sources, &CaseResult::is_valid);
  const auto excluded = std::ranges::stable_partition(sources, [&](const CaseResult& source) {
    return compute_unit_time(source) > 0 && (source.is_valid() || !has_valid);
  });
  const std::span timed(sources.begin(), excluded.begin());
  std::ranges::sort(timed, {}, compute_unit_time);
  if (!timed.empty()) std::swap(timed.front(), timed[timed.size() / 2]);
  return timed;
}

Record merge_timed_sources(std::span<const CaseResult> sources) {
  const CaseResult& median = sources.front();
  Record record = *median.record;
  if (sources.size() == 1) return record;
  const double median_seconds = median.metrics.seconds.value_or(0);
  record.seconds.clear();
  record.disturbed_seconds.clear();
  record.placements.reset();  // selects the median over the sources, which one slow GPU cannot shift
  std::vector<double> clocks_mhz;
  std::size_t noisy_count = 0;
  for (const CaseResult& source : sources) {
    record.seconds.push_back(median_seconds * compute_unit_time(source) / compute_unit_time(median));
    record.error = std::max(record.error, source.record->error);
    if (source.record->clock_mhz) clocks_mhz.push_back(*source.record->clock_mhz);
    if (source.metrics.noisy) ++noisy_count;
  }
  record.disturbed = 2 * noisy_count >= sources.size();
  if (record.latency_clocks) {
    *record.latency_clocks *= compute_median(record.seconds) / median_seconds;
  } else if (!clocks_mhz.empty()) {
    record.clock_mhz = compute_median(clocks_mhz);
  }
  return record;
}

void append_note(Record& record, const std::string& text) {
  record.note = record.note ? fmt::format("{}; {}", *record.note, text) : text;
}

Record merge_sources(std::vector<CaseResult>& sources, bool is_single_run) {
  const std::span<const CaseResult> timed = select_timed_sources(sources);
  if (timed.empty()) {
    const auto failed = std::ranges::find(sources, Outcome::failed, get_outcome);
    return *(failed == sources.end() ? sources.front() : *failed).record;
  }
  Record record = merge_timed_sources(timed);
  if (is_single_run && timed.size() > 1)
    append_note(record, fmt::format("median of {} repeats", timed.size()));
  for (const Outcome outcome : {Outcome::failed, Outcome::wrong, Outcome::skipped}) {
    const auto first = std::ranges::find(sources, outcome, get_outcome);
    if (first == sources.end() || outcome == record.outcome) continue;
    append_note(record, fmt::format("{} in {} of {} {} ({})", outcome,
                                    std::ranges::count(sources, outcome, get_outcome), sources.size(),
                                    is_single_run ? "repeats" : "runs",
                                    first->record->note.value_or("no cause recorded")));
  }
  return record;
}

Result get_common_attributes(const SharedRuns& runs) {
  const Result& first = runs.front()->result;
  Result common{.origin = first.origin,
                .source = first.source,
                .label = first.label,
                .date = first.date,
                .suite = first.suite,
                .device = first.device,
                .system = first.system,
                .build = first.build};
  const auto reset_if_different = [](auto& value, const auto& other) {
    if (value != other) value.reset();
  };
  for (const auto& run : runs) {
    const Result& result = run->result;
    common.partial |= result.partial;
    reset_if_different(common.label, result.label);
    reset_if_different(common.suite, result.suite);
    reset_if_different(common.device.uuid, result.device.uuid);
    reset_if_different(common.system.host, result.system.host);
    reset_if_different(common.system.os, result.system.os);
    reset_if_different(common.system.cpu, result.system.cpu);
    reset_if_different(common.build.version, result.build.version);
    reset_if_different(common.build.commit, result.build.commit);
    reset_if_different(common.build.compiler, result.build.compiler);
  }
  return common;
}

}  // namespace

MergedRuns merge_runs(const SharedRuns& runs) {
  MergedRuns merged{.result = get_common_attributes(runs)};
  std::vector<std::vector<CaseResult>*> in_run_order;
  for (const auto& run : runs) {
    for (const CaseResult& case_result : derive_case_results(run->result)) {
      std::vector<CaseResult>& sources = merged.sources[case_result.parameters()];
      if (sources.empty()) in_run_order.push_back(&sources);
      sources.push_back(case_result);
    }
  }
  for (std::vector<CaseResult>* sources : in_run_order) {
    merged.result.records.push_back(merge_sources(*sources, runs.size() == 1));
  }
  return merged;
}

}  // namespace atombench
