// The change of each case between two result sets of one GPU model.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "compare/result_set.hpp"
#include "compare/tolerance.hpp"

namespace atombench {

struct RunPair {
  const ResultSet* before = nullptr;
  const ResultSet* after = nullptr;
};

// One pair per model that has exactly two measured result sets. The first is `before`, unless the second is
// `baseline`.
std::vector<RunPair> make_run_pairs(std::span<const ResultSet> result_sets, const ResultSet* baseline);

enum class Verdict : std::uint8_t {
  faster,
  slower,
  within_noise,
  inconclusive,  // changed by more than the tolerance of a steady case, but by less than its own
  broken,        // failed, or had a valid time and no longer has one
  unmatched,     // there are not two speeds to compare
};

constexpr std::string_view get_name(Verdict verdict) {
  switch (verdict) {
    case Verdict::faster: return "faster";
    case Verdict::slower: return "slower";
    case Verdict::within_noise: return "within noise";
    case Verdict::inconclusive: return "inconclusive";
    case Verdict::broken: return "broken";
    case Verdict::unmatched: return "unmatched";
  }
  return {};
}

struct Change {
  Parameters parameters;
  Verdict verdict{};
  std::optional<Ratio> ratio;  // the speed after divided by the speed before
  Tolerance tolerance;         // set with `ratio`
};

Change compare_case(const RunPair& pair, const Parameters& parameters, Metric metric);

// The same for one of the sources of a case in `pair.after`.
Change compare_source(const RunPair& pair, const CaseResult& source, Metric metric);

// One per case that either result set has.
std::vector<Change> compare_cases(const RunPair& pair, Metric metric);

}  // namespace atombench
