#include "compare/aggregate.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>
#include <tuple>

#include "compare/configuration.hpp"
#include "compare/tolerance.hpp"
#include "core/containers.hpp"

namespace atombench {
namespace {

// The sources whose speed differs from the median by more than both the case's tolerance and five standard
// deviations, each with its speed ratio. The deviation is estimated from the median absolute deviation, which
// outliers do not inflate.
std::vector<std::pair<const CaseResult*, double>> find_deviating_sources(const ResultSet& result_set,
                                                                         const CaseResult& merged) {
  constexpr double five_sigma = 5 * 1.4826;  // in median absolute deviations of a normal distribution
  const std::span<const CaseResult> sources = result_set.get_sources(merged);
  std::vector<std::pair<const CaseResult*, double>> ratios;
  std::vector<double> deviations;
  for (const CaseResult& source : sources) {
    const auto ratio = compute_speed_ratio(source, merged);
    if (!ratio || source.is_valid() != merged.is_valid()) continue;
    ratios.emplace_back(&source, ratio->value);
    deviations.push_back(std::abs(std::log(ratio->value)));
  }
  if (ratios.size() < min_runs_for_outliers) return {};
  const double max_deviation = five_sigma * compute_median(deviations);
  std::erase_if(ratios, [&](const auto& entry) {
    const auto& [source, ratio] = entry;
    return std::abs(std::log(ratio)) <= max_deviation ||
           compute_tolerance(sources.front(), *source, ratio,
                             get_pairing(result_set.result(), *source->result))
               .covers(ratio);
  });
  return ratios;
}

std::vector<Outlier> find_outliers(const ResultSet& result_set) {
  std::vector<Outlier> outliers;
  std::map<const Result*, std::size_t> run_indices;
  for (const auto& run : result_set.source_runs()) {
    run_indices[&run->result] = outliers.size();
    outliers.push_back({.label = get_run_label(*run), .file = run->file});
  }
  for (const CaseResult& merged : result_set.case_results()) {
    const auto add_case = [&](const CaseResult& source, double ratio) {
      outliers[run_indices.at(source.result)].cases[merged.parameters()] = ratio;
    };
    for (const auto& [source, ratio] : find_deviating_sources(result_set, merged)) add_case(*source, ratio);
    for (const CaseResult& source : result_set.get_sources(merged)) {
      if (source.record->outcome == Outcome::failed) add_case(source, 0);
    }
  }
  std::erase_if(outliers, [](const Outlier& outlier) { return outlier.cases.empty(); });
  std::ranges::stable_sort(outliers, std::greater{},
                           [](const Outlier& outlier) { return outlier.cases.size(); });
  return outliers;
}

void add_build_note(ResultSet& result_set) {
  std::set<std::string> builds;
  for (const auto& run : result_set.source_runs()) {
    const Build& build = run->result.build;
    builds.insert(fmt::format("{} ({}, {})", build.version.value_or("unknown version"),
                              build.commit.value_or("unknown commit"),
                              build.compiler.value_or("unknown compiler")));
  }
  if (builds.size() < 2) return;
  result_set.notes.push_back(fmt::format("The {} aggregated runs of {} come from {} builds: {}.",
                                         result_set.runs, result_set.name, builds.size(),
                                         fmt::join(builds, ", ")));
}

// Names the runs whose configuration differs from the most common one of their model.
void add_configuration_notes(std::span<ResultSet> result_sets) {
  // In a tie, the power-capped runs are the ones to name.
  const auto get_rank = [](const ResultSet& result_set) {
    return std::pair(result_set.runs, result_set.result().device.power_limit_watts);
  };
  std::map<std::string, const ResultSet*> largest_by_model;
  auto measured = result_sets | std::views::filter([](const ResultSet& result_set) {
                    return result_set.result().origin == Origin::measured;
                  });
  for (const ResultSet& result_set : measured) {
    const ResultSet*& largest = largest_by_model[result_set.result().device.name];
    if (largest == nullptr || get_rank(result_set) > get_rank(*largest)) largest = &result_set;
  }
  for (ResultSet& result_set : measured) {
    const ResultSet& largest = *largest_by_model.at(result_set.result().device.name);
    if (&largest == &result_set) continue;
    std::set<std::string> labels;
    for (const auto& run : result_set.source_runs()) labels.insert(get_run_label(*run));
    result_set.notes.push_back(fmt::format(
        "Not aggregated with the other runs of {}: {}, where {}.", result_set.name, fmt::join(labels, ", "),
        describe_differences(get_configuration(result_set.result()), get_configuration(largest.result()))));
  }
}

}  // namespace

void sort_by_date(std::vector<Run>& runs) {
  std::map<std::string, std::size_t> model_indices;
  for (const Run& run : runs) model_indices.emplace(run.result.device.name, model_indices.size());
  std::ranges::stable_sort(runs, {}, [&](const Run& run) {
    return std::tie(model_indices.at(run.result.device.name), run.result.date);
  });
}

std::vector<ResultSet> aggregate_runs(std::vector<Run> runs, const std::string& directory) {
  sort_by_date(runs);
  std::vector<SharedRuns> groups;
  std::map<std::pair<std::string, std::vector<Value>>, std::size_t> group_indices;
  for (Run& run : runs) {
    std::size_t index = groups.size();
    if (run.result.origin == Origin::measured) {
      const Fields configuration = get_configuration(run.result);
      const std::pair key{run.result.device.name,
                          to_vector(configuration | std::views::transform(&Field::value))};
      index = group_indices.emplace(key, index).first->second;
    }
    if (index == groups.size()) groups.emplace_back();
    groups[index].push_back(std::make_shared<const Run>(std::move(run)));
  }
  std::vector<ResultSet> result_sets;
  for (SharedRuns& group : groups) {
    ResultSet& result_set = result_sets.emplace_back(std::move(group));
    if (result_set.runs == 1) continue;
    result_set.path = directory;
    result_set.outliers = find_outliers(result_set);
    add_build_note(result_set);
  }
  add_configuration_notes(result_sets);
  return result_sets;
}

ResultSet make_result_set(Run run) {
  return ResultSet(SharedRuns{std::make_shared<const Run>(std::move(run))});
}

}  // namespace atombench
