// Aggregates the runs of each GPU model and configuration into one result set.
#pragma once

#include <string>
#include <vector>

#include "compare/result_set.hpp"

namespace atombench {

inline constexpr std::size_t min_runs_for_outliers = 3;

// Groups the runs by model, in order of first occurrence, and sorts each model's runs by date.
void sort_by_date(std::vector<Run>& runs);

// One result set per model and configuration, in the order of sort_by_date. An aggregate's path is
// `directory`. Quoted results are never aggregated.
std::vector<ResultSet> aggregate_runs(std::vector<Run> runs, const std::string& directory);

ResultSet make_result_set(Run run);

}  // namespace atombench
