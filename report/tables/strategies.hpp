// Compares the strategies of a workload, which is a case's parameters without the strategy.
#pragma once

#include <map>

#include "report/tables/cells.hpp"

namespace atombench {

// The fastest valid case of each workload. It points into `case_results`, which must outlive it.
class WinnerIndex {
 public:
  explicit WinnerIndex(const CaseResults& case_results);

  // Ignores the strategy of `parameters`. Null if the workload has no valid case.
  [[nodiscard]] const CaseResult* find(const Parameters& parameters) const;

 private:
  std::map<Parameters, const CaseResult*> winners_;
};

// The same workload with its benchmark's naive strategy, or null.
const CaseResult* find_naive_case(const ResultSet& result_set, const Parameters& parameters,
                                  const BenchmarkTables& tables);

// The rows and columns of a strategy table.
struct StrategyGrid {
  Cases workloads;
  std::vector<std::string> strategies;
};

// `group` is in row order. Empty if its benchmark has no strategy table, or if it has too many strategies for
// columns.
std::optional<StrategyGrid> make_strategy_grid(const CaseResults& group, const BenchmarkTables& tables);

// Each strategy's rate, and the winner of each row.
Table make_strategy_table(const ResultSet& result_set, const CaseResults& group, const StrategyGrid& grid,
                          const TableRegistry& registry);

// Each strategy's error, if any case has one.
void add_error_table(Document& document, const ResultSet& result_set, const StrategyGrid& grid,
                     const TableRegistry& registry);

// Every strategy table of `result_set`.
void add_winners(Document& document, const ResultSet& result_set, const TableRegistry& registry);

// Three rows of one strategy table per benchmark.
void add_highlights(Document& document, const ResultSet& result_set, const TableRegistry& registry);

}  // namespace atombench
