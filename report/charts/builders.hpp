// The functions behind make_charts. A chart that has no cases has no points.
#pragma once

#include "report/charts/chart.hpp"
#include "report/tables/cross_gpu.hpp"

namespace atombench {

using ResultSets = std::span<const ResultSet>;

// The index of `name` in `names`, to which it is appended if it is new.
std::size_t find_or_add(std::vector<std::string>& names, const std::string& name);

void add_limit_note(Chart& chart, std::size_t limit, std::string_view noun);

// The result sets that get panels: the measured ones that have any of `cases`, or else the quoted ones.
GpuRows select_gpus(Chart& chart, ResultSets result_sets, const Cases& cases);

// Dot plots.
Chart make_generations_chart(ResultSets result_sets);
Chart make_penalty_chart(ResultSets result_sets);
Chart make_latency_chart(ResultSets result_sets);
std::vector<Chart> make_ordering_charts(ResultSets result_sets);
std::vector<Chart> make_precision_charts(ResultSets result_sets, const TableRegistry& registry);

// Line plots.
std::vector<Chart> make_contention_charts(ResultSets result_sets);
std::vector<Chart> make_bins_charts(ResultSets result_sets);

}  // namespace atombench
