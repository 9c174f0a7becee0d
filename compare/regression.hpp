// The regression check: every run against the reference runs of its GPU model.
#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <vector>

#include "compare/change.hpp"

namespace atombench {

struct CheckInput {
  SharedRuns references;
  SharedRuns candidates;
};

struct CheckOptions {
  double max_loss = 0;  // a fraction of the reference's speed
  Metric metric = Metric::rate;
  CaseFilter is_selected = [](const Parameters&) { return true; };
};

enum class CaseStatus : std::uint8_t {
  passed,
  failed,        // broken, or lost more than both max_loss and its tolerance
  inconclusive,  // its tolerance is too wide to tell
  unmatched,     // the reference has no speed for it
};

// These point into the runs of the CheckInput.
struct CheckedCase {
  const Run* run = nullptr;
  const Record* record = nullptr;
  CaseStatus status{};
  std::optional<double> speed_ratio;  // empty if the case is broken or unmatched
  Tolerance tolerance;
};

// Why a run cannot pass, even if no case failed.
enum class RunDefect : std::uint8_t { no_reference, partial, no_comparable_case, inconclusive };

struct GpuCheck {
  std::vector<const Run*> runs;
  std::vector<CheckedCase> cases;  // of all runs: failed before the others, then by ascending speed ratio
  std::map<RunDefect, std::vector<const Run*>> defects;
  std::set<std::string> configuration_differences;  // from the reference
  std::set<Benchmark> version_mismatches;           // benchmarks with a case that differs only in its version

  [[nodiscard]] std::size_t count_cases(CaseStatus status) const;
  [[nodiscard]] bool has_passed() const { return defects.empty() && count_cases(CaseStatus::failed) == 0; }
};

// One element per candidate GPU. A run without a UUID counts as a GPU of its own. Its reference is the median
// of the reference runs of the same GPU or, if there are none, of the same model.
std::vector<GpuCheck> check_regressions(const CheckInput& input, const CheckOptions& options);

}  // namespace atombench
