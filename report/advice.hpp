// The answer to "which strategy is fastest for my data?".
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/result.hpp"
#include "normalize/bin_contention.hpp"
#include "report/options.hpp"

namespace atombench {

struct WorkloadContention {
  Parameters parameters;  // without the strategy
  std::optional<BinContention> contention;
};

// Per workload: its contention, and the fastest strategy on each device.
std::vector<std::string> make_advice_lines(std::span<const Result> results,
                                           std::span<const WorkloadContention> workloads,
                                           const TableRegistry& registry);

}  // namespace atombench
