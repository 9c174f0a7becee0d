#include "compare/references.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <stdexcept>

#include "core/containers.hpp"

namespace atombench {
namespace {

// For each model, its runs in each group that has any.
using GroupsByModel = std::map<std::string, std::map<std::size_t, SharedRuns>>;

void split_by_date(CheckInput& input, SharedRuns runs) {
  const Device& device = runs.front()->result.device;
  const auto is_same_gpu = [&](const auto& run) { return run->result.device.uuid == device.uuid; };
  if (runs.size() > 2 && !(device.uuid && std::ranges::all_of(runs, is_same_gpu))) {
    throw std::invalid_argument(fmt::format(
        "expected a reference for the {} runs of {}, but got none: add --stored, or name the reference first",
        runs.size(), get_short_name(device)));
  }
  std::ranges::stable_sort(runs, {}, [](const auto& run) { return run->result.date; });
  const std::size_t reference_count = runs.size() > 1 ? 1 : 0;
  append_range(input.references, runs | std::views::take(reference_count));
  append_range(input.candidates, runs | std::views::drop(reference_count));
}

}  // namespace

CheckInput select_references(RunSources sources) {
  std::vector<SharedRuns> groups;
  if (!sources.baseline.empty()) groups.push_back(std::move(sources.baseline));
  if (sources.stored) groups.push_back(*sources.stored);
  const std::size_t first_operand_index = groups.size();
  append_range(groups, sources.operands);

  GroupsByModel by_model;
  std::set<const Run*> seen;
  for (std::size_t index = 0; index < groups.size(); ++index) {
    for (const auto& run : groups[index]) {
      if (run->result.origin == Origin::measured && seen.insert(run.get()).second)
        by_model[run->result.device.name][index].push_back(run);
    }
  }

  CheckInput input;
  for (const auto& [model, model_groups] : by_model) {
    const std::size_t first_index = model_groups.begin()->first;
    if (groups.size() == 1 && first_operand_index == 0) {
      split_by_date(input, model_groups.begin()->second);
      continue;
    }
    const bool has_reference =
        first_index == 0 || first_index < first_operand_index || (!sources.stored && model_groups.size() > 1);
    for (const auto& [index, runs] : model_groups) {
      if (has_reference && index == first_index) {
        append_range(input.references, runs);
      } else if (index >= first_operand_index) {
        append_range(input.candidates, runs);
      }
    }
  }
  return input;
}

}  // namespace atombench
