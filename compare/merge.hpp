// Merges the records of each case into one.
#pragma once

#include <map>
#include <vector>

#include "compare/result_set.hpp"

namespace atombench {

using CaseSources = std::map<Parameters, std::vector<CaseResult>>;

struct MergedRuns {
  // The attributes that the runs share, and one record per case. The samples of a merged record are the
  // times of its sources, each a median or a mean over placements; its own time is their median.
  Result result;
  CaseSources sources;  // points into the runs; for each case, the source with the median speed is first
};

MergedRuns merge_runs(const SharedRuns& runs);

}  // namespace atombench
