#include "compare/regression.hpp"

#include <algorithm>
#include <limits>

#include "compare/configuration.hpp"

namespace atombench {
namespace {

// A model name and a UUID. Without the UUID, it stands for every GPU of the model.
using DeviceKey = std::pair<std::string, std::optional<std::string>>;

Parameters remove_version(Parameters parameters) {
  parameters.version = 0;
  return parameters;
}

struct Reference {
  ResultSet result_set;
  std::set<Parameters> unversioned_cases;
};

// Merges each reference once, on first use.
class ReferenceCache {
 public:
  ReferenceCache(const SharedRuns& runs, CaseFilter is_selected) : is_selected_(std::move(is_selected)) {
    for (const auto& run : runs) {
      const Device& device = run->result.device;
      runs_[{device.name, std::nullopt}].push_back(run);
      if (device.uuid) runs_[{device.name, device.uuid}].push_back(run);
    }
  }

  // Null if there is no run of the device's model.
  const Reference* find(const Device& device) {
    auto found = runs_.find({device.name, device.uuid});
    if (found == runs_.end()) found = runs_.find({device.name, std::nullopt});
    if (found == runs_.end()) return nullptr;
    const auto& [key, runs] = *found;
    if (!references_.contains(key)) {
      Reference reference{.result_set = ResultSet(runs)};
      reference.result_set.keep_cases_if(is_selected_);
      for (const CaseResult& case_result : reference.result_set.case_results()) {
        reference.unversioned_cases.insert(remove_version(case_result.parameters()));
      }
      references_.emplace(key, std::move(reference));
    }
    return &references_.at(key);
  }

 private:
  CaseFilter is_selected_;
  std::map<DeviceKey, SharedRuns> runs_;
  std::map<DeviceKey, Reference> references_;
};

// Host times vary so widely that a small loss is no evidence of health.
bool is_uninformative(const Tolerance& tolerance, double max_loss) {
  return tolerance.variability == Variability::host && tolerance.loss > max_loss;
}

CaseStatus classify_status(const Change& change, double max_loss) {
  if (change.verdict == Verdict::broken) return CaseStatus::failed;
  if (!change.ratio) return CaseStatus::unmatched;
  if (change.ratio->value < 1 - max_loss) {
    return change.verdict == Verdict::slower ? CaseStatus::failed : CaseStatus::inconclusive;
  }
  return is_uninformative(change.tolerance, max_loss) ? CaseStatus::inconclusive : CaseStatus::passed;
}

// A run needs more passed cases than inconclusive ones. Ceilings, which every run measures, and inconclusive
// host times do not count.
std::optional<RunDefect> find_evidence_defect(std::span<const CheckedCase> cases, double max_loss) {
  std::map<CaseStatus, std::size_t> counts;
  bool has_host_time = false;
  for (const CheckedCase& checked : cases) {
    if (checked.status == CaseStatus::failed) return std::nullopt;
    if (checked.record->parameters.benchmark == Benchmark::ceiling) continue;
    if (is_uninformative(checked.tolerance, max_loss)) {
      has_host_time = true;
    } else {
      ++counts[checked.status];
    }
  }
  if (counts[CaseStatus::passed] > counts[CaseStatus::inconclusive]) return std::nullopt;
  return has_host_time || counts[CaseStatus::inconclusive] > 0 ? RunDefect::inconclusive
                                                               : RunDefect::no_comparable_case;
}

void check_run(GpuCheck& check, const std::shared_ptr<const Run>& run, const Reference& reference,
               const CheckOptions& options) {
  ResultSet candidate(SharedRuns{run});
  candidate.keep_cases_if(options.is_selected);
  const RunPair pair{.before = &reference.result_set, .after = &candidate};
  const std::size_t first_case = check.cases.size();
  for (const CaseResult& case_result : candidate.case_results()) {
    const Parameters& parameters = case_result.parameters();
    if (pair.before->find(parameters) == nullptr &&
        reference.unversioned_cases.contains(remove_version(parameters))) {
      check.version_mismatches.insert(parameters.benchmark);
    }
    for (const CaseResult& source : candidate.get_sources(case_result)) {
      const Change change = compare_source(pair, source, options.metric);
      check.cases.push_back(
          {.run = run.get(),
           .record = source.record,
           .status = classify_status(change, options.max_loss),
           .speed_ratio = change.ratio.transform([](const Ratio& ratio) { return ratio.value; }),
           .tolerance = change.tolerance});
    }
  }
  if (const auto defect =
          find_evidence_defect(std::span(check.cases).subspan(first_case), options.max_loss)) {
    check.defects[*defect].push_back(run.get());
  }
  const auto is_missing = [&](const CaseResult& case_result) {
    return case_result.is_valid() && candidate.find(case_result.parameters()) == nullptr;
  };
  if (run->result.partial && std::ranges::any_of(pair.before->case_results(), is_missing)) {
    check.defects[RunDefect::partial].push_back(run.get());
  }
  std::string differences = describe_differences(get_device_configuration(run->result),
                                                 get_device_configuration(pair.before->result()));
  if (!differences.empty()) check.configuration_differences.insert(std::move(differences));
}

auto make_severity_key(const CheckedCase& checked) {
  const bool has_failed = checked.status == CaseStatus::failed;
  return std::pair(!has_failed,
                   checked.speed_ratio.value_or(has_failed ? 0 : std::numeric_limits<double>::max()));
}

}  // namespace

std::size_t GpuCheck::count_cases(CaseStatus status) const {
  return static_cast<std::size_t>(std::ranges::count(cases, status, &CheckedCase::status));
}

std::vector<GpuCheck> check_regressions(const CheckInput& input, const CheckOptions& options) {
  ReferenceCache references(input.references, options.is_selected);
  std::vector<GpuCheck> checks;
  std::map<DeviceKey, std::size_t> check_indices;
  for (const auto& run : input.candidates) {
    const Device& device = run->result.device;
    std::size_t index = checks.size();
    if (device.uuid) index = check_indices.emplace(DeviceKey{device.name, device.uuid}, index).first->second;
    if (index == checks.size()) checks.emplace_back();
    GpuCheck& check = checks[index];
    check.runs.push_back(run.get());
    if (const Reference* const reference = references.find(device)) {
      check_run(check, run, *reference, options);
    } else {
      check.defects[RunDefect::no_reference].push_back(run.get());
    }
  }
  for (GpuCheck& check : checks) std::ranges::stable_sort(check.cases, {}, make_severity_key);
  return checks;
}

}  // namespace atombench
