#include "report/regression.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "core/containers.hpp"
#include "report/formats/text_layout.hpp"
#include "report/numbers.hpp"
#include "report/tables/case_groups.hpp"

namespace atombench {
namespace {

using Lines = std::vector<std::string>;

// A summary lists at most this many cases per GPU, and fewer to keep the total within `max_case_lines`.
constexpr std::size_t max_cases_per_gpu = 3;
constexpr std::size_t max_case_lines = 9;

void add_references(Lines& lines, const CheckInput& input) {
  std::map<std::string, std::vector<const Run*>> by_model;
  for (const auto& run : input.references) by_model[run->result.device.name].push_back(run.get());
  std::set<std::string> checked_models;
  for (const auto& run : input.candidates) checked_models.insert(run->result.device.name);
  for (const auto& [model, runs] : by_model) {
    if (!checked_models.contains(model)) continue;
    lines.push_back(
        fmt::format("Reference for {}: {}{}", get_short_name(runs.front()->result.device), runs.front()->file,
                    runs.size() > 1 ? " and " + format_quantity(runs.size() - 1, "other run") : ""));
  }
}

void add_version_note(Lines& lines, std::span<const GpuCheck> checks) {
  std::set<Benchmark> benchmarks;
  for (const GpuCheck& check : checks)
    benchmarks.insert(check.version_mismatches.begin(), check.version_mismatches.end());
  if (benchmarks.empty()) return;
  lines.push_back(fmt::format("Unmatched, because the reference has another workload version: cases of {}.",
                              fmt::join(benchmarks, ", ")));
}

std::string format_gpu_name(const GpuCheck& check) {
  const Run& run = *check.runs.back();
  const Device& device = run.result.device;
  // A label is often shared by the GPUs of a node, so the UUID or the file name must follow it.
  constexpr std::size_t uuid_prefix_length = 12;
  const std::string identifier =
      device.uuid ? device.uuid->substr(0, uuid_prefix_length) : get_run_label({.file = run.file});
  return fmt::format("{}{} {}", run.result.label ? *run.result.label + " " : "", get_short_name(device),
                     identifier);
}

std::string format_counts(const GpuCheck& check) {
  std::string text =
      fmt::format("{}: {} passed, {} failed, {} inconclusive", format_quantity(check.runs.size(), "run"),
                  format_quantity(check.count_cases(CaseStatus::passed), "case"),
                  check.count_cases(CaseStatus::failed), check.count_cases(CaseStatus::inconclusive));
  if (const std::size_t count = check.count_cases(CaseStatus::unmatched); count > 0) {
    text += fmt::format(", {} unmatched", count);
  }
  return text;
}

std::string_view describe_defect(RunDefect defect) {
  switch (defect) {
    case RunDefect::no_reference: return "inconclusive: there is no reference run of this model";
    case RunDefect::partial: return "the run was interrupted, and lacks cases that the reference has";
    case RunDefect::no_comparable_case:
      return "inconclusive: no case other than a ceiling has a time in both the run and the reference";
    case RunDefect::inconclusive: return "inconclusive: too few cases are steady enough for this threshold";
  }
  return {};
}

std::string format_case(const CheckedCase& checked, double max_loss) {
  const Record& record = *checked.record;
  const std::string name = format_short_case_name(record.parameters);
  if (!checked.speed_ratio) {
    return fmt::format("{}: {} ({})", record.outcome, name, record.note.value_or("no cause recorded"));
  }
  std::string text = fmt::format("{:+.1f}% (", 100 * (*checked.speed_ratio - 1));
  if (checked.status == CaseStatus::inconclusive) text += "inconclusive, ";
  text += "limit " + format_percent(std::max(max_loss, checked.tolerance.loss));
  if (checked.status == CaseStatus::failed && !record.disturbances.empty()) {
    text += fmt::format(", {}", fmt::join(record.disturbances, ", "));
  }
  return fmt::format("{}): {}", text, name);
}

// Of a failing GPU its failed cases, and of a passing one its slowest passed cases.
std::vector<const CheckedCase*> select_cases(const GpuCheck& check, Verbosity verbosity,
                                             std::size_t max_count) {
  const CaseStatus status = check.has_passed() ? CaseStatus::passed : CaseStatus::failed;
  std::vector<const CheckedCase*> selected;
  std::set<Parameters> seen;
  for (const CheckedCase& checked : check.cases) {
    const bool is_selected =
        verbosity == Verbosity::all_cases
            ? checked.status == CaseStatus::failed || checked.status == CaseStatus::inconclusive
            : checked.status == status && selected.size() < max_count &&
                  seen.insert(checked.record->parameters).second;
    if (is_selected) selected.push_back(&checked);
  }
  return selected;
}

void add_gpu(Lines& lines, const GpuCheck& check, std::span<const CheckedCase* const> cases,
             double max_loss) {
  const auto add_detail = [&](std::string_view text) { lines.push_back(fmt::format("      {}", text)); };
  lines.push_back(fmt::format("{}  {}, {}", check.has_passed() ? "PASS" : "FAIL", format_gpu_name(check),
                              format_counts(check)));
  for (const std::string& differences : check.configuration_differences) {
    add_detail("differs from the reference: " + differences);
  }
  for (const auto& [defect, runs] : check.defects) {
    add_detail(fmt::format("{} ({}{})", describe_defect(defect), runs.front()->file,
                           runs.size() > 1 ? fmt::format(" and {} more", runs.size() - 1) : ""));
  }
  // The cases of each file stay together, and the file with the worst case is first.
  std::map<const Run*, std::size_t> run_ranks;
  for (const CheckedCase* checked : cases) run_ranks.emplace(checked->run, run_ranks.size());
  std::vector<const CheckedCase*> ordered = to_vector(cases);
  std::ranges::stable_sort(ordered, {},
                           [&](const CheckedCase* checked) { return run_ranks.at(checked->run); });
  const Run* current_run = nullptr;
  for (const CheckedCase* checked : ordered) {
    if (checked->status != CaseStatus::passed && checked->run != current_run) {
      add_detail(fmt::format("in {}:", checked->run->file));
    }
    current_run = checked->run;
    add_detail(format_case(*checked, max_loss));
  }
}

}  // namespace

std::string report_regressions(const CheckInput& input, std::span<const GpuCheck> checks, double max_loss,
                               Verbosity verbosity) {
  Lines lines{fmt::format("A case fails if it breaks, or loses more than both {:g}% and its tolerance.",
                          100 * max_loss)};
  add_references(lines, input);
  add_version_note(lines, checks);
  lines.emplace_back();

  const auto failure_count =
      static_cast<std::size_t>(std::ranges::count(checks, false, &GpuCheck::has_passed));
  const std::size_t cases_per_failure =
      std::clamp<std::size_t>(max_case_lines / std::max<std::size_t>(failure_count, 1), 1, max_cases_per_gpu);
  const std::size_t cases_per_pass = checks.size() < max_case_lines ? 1 : 0;
  for (const bool has_passed : {true, false}) {
    for (const GpuCheck& check : checks) {
      if (check.has_passed() != has_passed) continue;
      add_gpu(lines, check, select_cases(check, verbosity, has_passed ? cases_per_pass : cases_per_failure),
              max_loss);
    }
  }
  std::string text;
  for (const std::string& line : lines) text += make_printable(line) + '\n';
  return text;
}

}  // namespace atombench
