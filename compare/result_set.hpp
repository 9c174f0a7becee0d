// One column of a report: a run, or an aggregate of runs, with its metrics.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "normalize/metrics.hpp"

namespace atombench {

struct Run {
  Result result;
  std::string file;
};

using SharedRuns = std::vector<std::shared_ptr<const Run>>;
using CaseFilter = std::function<bool(const Parameters&)>;

// An aggregated run that failed a case, or deviates from the other runs in one.
struct Outlier {
  std::string label;  // from get_run_label
  std::string file;
  std::map<Parameters, double> cases;  // the run's speed divided by the median; 0 for a failed case
};

// Has one CaseResult per case. The records of a case, from several runs or repeated within one, are merged.
class ResultSet {
 public:
  explicit ResultSet(Result result);
  // Requires at least one run.
  explicit ResultSet(SharedRuns source_runs);

  [[nodiscard]] const Result& result() const { return *result_; }
  [[nodiscard]] const std::vector<CaseResult>& case_results() const { return case_results_; }
  [[nodiscard]] const SharedRuns& source_runs() const { return source_runs_; }
  // Null if there is no such case.
  [[nodiscard]] const CaseResult* find(const Parameters& parameters) const;
  // The measured records behind an element of case_results(), the one with the median speed first. For a case
  // that was not merged, the element itself.
  [[nodiscard]] std::span<const CaseResult> get_sources(const CaseResult& case_result) const;
  // Removes the other cases. Shares of a ceiling remain, even if the ceiling is removed.
  void keep_cases_if(const CaseFilter& is_selected);

  std::string name;
  std::string path;      // the file or directory that it was read from
  std::size_t runs = 1;  // above 1, a case has one sample per run
  std::vector<Outlier> outliers;
  std::vector<std::string> notes;  // sentences on how the runs were aggregated

 private:
  void build_index();

  SharedRuns source_runs_;
  std::shared_ptr<const Result> result_;
  std::shared_ptr<const std::map<Parameters, std::vector<CaseResult>>> sources_;  // null if nothing is merged
  std::vector<CaseResult> case_results_;
  std::vector<std::size_t> index_;  // into case_results_, sorted by parameters
};

std::vector<ResultSet> make_result_sets(std::span<const Result> results);

// The run's label, or else its file name.
std::string get_run_label(const Run& run);

// "H200" for "NVIDIA H200".
std::string get_short_name(const Device& device);

// Sorts by compute capability, and appends to equal names the attributes that differ, such as the label, the
// driver or the power limit.
void sort_and_disambiguate(std::span<ResultSet> result_sets);

}  // namespace atombench
