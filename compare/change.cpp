#include "compare/change.hpp"

#include <algorithm>

namespace atombench {
namespace {

bool is_broken(std::span<const CaseResult> before, std::span<const CaseResult> after) {
  const auto has_failed = [](const CaseResult& source) { return source.record->outcome == Outcome::failed; };
  if (std::ranges::any_of(after, has_failed)) return true;
  if (before.empty() || !before.front().is_valid()) return false;
  // An overhead study is skipped without an optional library such as CUPTI, which is no fault of the GPU.
  if (before.front().parameters().benchmark == Benchmark::overheads) return false;
  return !after.front().is_valid() || (!std::ranges::all_of(after, &CaseResult::is_valid) &&
                                       std::ranges::all_of(before, &CaseResult::is_valid));
}

Verdict classify_change(double speed_ratio, const Tolerance& tolerance, Pairing pairing) {
  if (!tolerance.covers(speed_ratio)) return speed_ratio > 1 ? Verdict::faster : Verdict::slower;
  return get_class_tolerance(Variability::steady, pairing).covers(speed_ratio) ? Verdict::within_noise
                                                                               : Verdict::inconclusive;
}

Change compare_with_before(const RunPair& pair, const CaseResult& after,
                           std::span<const CaseResult> after_sources, Metric metric) {
  const CaseResult* const before = pair.before->find(after.parameters());
  const auto before_sources = before ? pair.before->get_sources(*before) : std::span<const CaseResult>{};
  Change change{.parameters = after.parameters(), .verdict = Verdict::unmatched};
  if (is_broken(before_sources, after_sources)) {
    change.verdict = Verdict::broken;
    return change;
  }
  if (before != nullptr) change.ratio = compute_speed_ratio(after, *before, metric);
  if (change.ratio) {
    const Pairing pairing = get_pairing(pair.before->result(), pair.after->result());
    change.tolerance =
        compute_tolerance(before_sources.front(), after_sources.front(), change.ratio->value, pairing);
    change.verdict = classify_change(change.ratio->value, change.tolerance, pairing);
  }
  return change;
}

}  // namespace

std::vector<RunPair> make_run_pairs(std::span<const ResultSet> result_sets, const ResultSet* baseline) {
  std::map<std::string, std::vector<const ResultSet*>> by_model;
  for (const ResultSet& result_set : result_sets) {
    if (result_set.result().origin == Origin::measured)
      by_model[result_set.result().device.name].push_back(&result_set);
  }
  std::vector<RunPair> pairs;
  for (auto& [model, group] : by_model) {
    if (group.size() != 2) continue;
    if (group.back() == baseline) std::ranges::reverse(group);
    pairs.push_back({.before = group.front(), .after = group.back()});
  }
  return pairs;
}

Change compare_case(const RunPair& pair, const Parameters& parameters, Metric metric) {
  if (const CaseResult* const after = pair.after->find(parameters)) {
    return compare_with_before(pair, *after, pair.after->get_sources(*after), metric);
  }
  const CaseResult* const before = pair.before->find(parameters);
  const bool is_cut_off = pair.after->result().partial && before != nullptr && before->is_valid();
  return {.parameters = parameters, .verdict = is_cut_off ? Verdict::broken : Verdict::unmatched};
}

Change compare_source(const RunPair& pair, const CaseResult& source, Metric metric) {
  return compare_with_before(pair, source, {&source, 1}, metric);
}

std::vector<Change> compare_cases(const RunPair& pair, Metric metric) {
  std::vector<Change> changes;
  for (const CaseResult& case_result : pair.before->case_results()) {
    changes.push_back(compare_case(pair, case_result.parameters(), metric));
  }
  for (const CaseResult& case_result : pair.after->case_results()) {
    if (pair.before->find(case_result.parameters()) == nullptr) {
      changes.push_back(compare_case(pair, case_result.parameters(), metric));
    }
  }
  return changes;
}

}  // namespace atombench
