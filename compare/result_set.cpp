#include "compare/result_set.hpp"

#include <algorithm>
#include <numeric>

#include "compare/merge.hpp"

namespace atombench {

ResultSet::ResultSet(Result result)
    : ResultSet(SharedRuns{std::make_shared<const Run>(Run{.result = std::move(result)})}) {}

ResultSet::ResultSet(SharedRuns source_runs)
    : name(get_short_name(source_runs.at(0)->result.device)),
      path(source_runs.front()->file),
      runs(source_runs.size()),
      source_runs_(std::move(source_runs)) {
  if (runs == 1) {
    result_ = {source_runs_.front(), &source_runs_.front()->result};
    case_results_ = derive_case_results(*result_);
    build_index();
    const auto get_parameters = [&](std::size_t i) -> const Parameters& {
      return case_results_[i].parameters();
    };
    if (std::ranges::adjacent_find(index_, {}, get_parameters) == index_.end()) return;
  }
  MergedRuns merged = merge_runs(source_runs_);
  result_ = std::make_shared<const Result>(std::move(merged.result));
  sources_ = std::make_shared<const CaseSources>(std::move(merged.sources));
  case_results_ = derive_case_results(*result_);
  build_index();
}

void ResultSet::build_index() {
  index_.resize(case_results_.size());
  std::ranges::iota(index_, std::size_t{0});
  std::ranges::stable_sort(index_, [&](std::size_t left, std::size_t right) {
    return case_results_[left].parameters() < case_results_[right].parameters();
  });
}

const CaseResult* ResultSet::find(const Parameters& parameters) const {
  const auto found = std::ranges::partition_point(
      index_, [&](std::size_t i) { return case_results_[i].parameters() < parameters; });
  return found != index_.end() && case_results_[*found].parameters() == parameters ? &case_results_[*found]
                                                                                   : nullptr;
}

std::span<const CaseResult> ResultSet::get_sources(const CaseResult& case_result) const {
  if (!sources_) return {&case_result, 1};
  return sources_->at(case_result.parameters());
}

void ResultSet::keep_cases_if(const CaseFilter& is_selected) {
  std::erase_if(case_results_,
                [&](const CaseResult& case_result) { return !is_selected(case_result.parameters()); });
  for (Outlier& outlier : outliers) {
    std::erase_if(outlier.cases, [&](const auto& entry) { return !is_selected(entry.first); });
  }
  std::erase_if(outliers, [](const Outlier& outlier) { return outlier.cases.empty(); });
  build_index();
}

std::vector<ResultSet> make_result_sets(std::span<const Result> results) {
  return {results.begin(), results.end()};
}

}  // namespace atombench
