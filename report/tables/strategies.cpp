#include "report/tables/strategies.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "report/tables/columns.hpp"

namespace atombench {
namespace {

// Bounds a table's size, which is workloads × strategies, by a multiple of its case count.
constexpr std::size_t max_strategy_columns = 32;

// Strategies closer than this fraction are tied, whatever their confidence intervals.
constexpr double tie_tolerance = 0.01;

template <class MakeCell>
bool add_strategy_columns(Table& table, const ResultSet& result_set, const StrategyGrid& grid,
                          MakeCell make_cell) {
  bool added = false;
  for (const std::string& strategy : grid.strategies) {
    added |= table.add({strategy}, grid.workloads, [&](const Parameters& workload) {
      const CaseResult* const case_result = result_set.find(with_strategy(workload, strategy));
      return case_result ? make_cell(*case_result) : Cell{};
    });
  }
  return added;
}

bool is_tied(const CaseResult& other, const CaseResult& winner) {
  const auto ratio = other.is_valid() ? compute_speed_ratio(other, winner) : std::nullopt;
  return ratio && (ratio->value >= 1 - tie_tolerance || (ratio->interval && ratio->interval->high >= 1));
}

// The winner's strategy, then those that are tied with it.
std::vector<std::string> list_winners(const ResultSet& result_set, const CaseResult& winner,
                                      const StrategyGrid& grid) {
  std::vector strategies{winner.parameters().strategy.value_or("")};
  for (const std::string& strategy : grid.strategies) {
    const CaseResult* const other = result_set.find(with_strategy(winner.parameters(), strategy));
    if (other != nullptr && other->record != winner.record && is_tied(*other, winner))
      strategies.push_back(strategy);
  }
  return strategies;
}

// The first, middle and last workload among those with several strategies and the most common event count.
Cases select_highlights(const Cases& cases) {
  std::map<Parameters, std::size_t> strategy_counts;
  for (const Parameters& parameters : cases) ++strategy_counts[with_strategy(parameters, std::nullopt)];
  std::map<std::optional<std::uint64_t>, Cases, std::greater<>> workloads_by_events;
  for (const auto& [workload, strategy_count] : strategy_counts) {
    if (strategy_count > 1) workloads_by_events[workload.events].push_back(workload);
  }
  if (workloads_by_events.empty()) return {};
  const Cases workloads = std::ranges::max(workloads_by_events | std::views::values, {}, &Cases::size);
  const std::set<Parameters> selected{workloads.front(), workloads[workloads.size() / 2], workloads.back()};
  Cases highlights;
  std::ranges::copy_if(cases, std::back_inserter(highlights), [&](const Parameters& parameters) {
    return selected.contains(with_strategy(parameters, std::nullopt));
  });
  return highlights;
}

}  // namespace

WinnerIndex::WinnerIndex(const CaseResults& case_results) {
  for (const CaseResult& case_result : case_results) {
    if (!case_result.is_valid()) continue;
    const CaseResult*& winner = winners_[with_strategy(case_result.parameters(), std::nullopt)];
    if (winner == nullptr || compute_speed(case_result) > compute_speed(*winner)) winner = &case_result;
  }
}

const CaseResult* WinnerIndex::find(const Parameters& parameters) const {
  const auto found = winners_.find(with_strategy(parameters, std::nullopt));
  return found == winners_.end() ? nullptr : found->second;
}

const CaseResult* find_naive_case(const ResultSet& result_set, const Parameters& parameters,
                                  const BenchmarkTables& tables) {
  if (!tables.strategy_table) return nullptr;
  for (const std::string_view strategy : tables.strategy_table->naive) {
    if (const CaseResult* const naive = result_set.find(with_strategy(parameters, std::string(strategy))))
      return naive;
  }
  return nullptr;
}

std::optional<StrategyGrid> make_strategy_grid(const CaseResults& group, const BenchmarkTables& tables) {
  if (!tables.strategy_table) return std::nullopt;
  StrategyGrid grid;
  for (const CaseResult& case_result : group) {
    const Parameters workload = with_strategy(case_result.parameters(), std::nullopt);
    if (grid.workloads.empty() || grid.workloads.back() != workload) grid.workloads.push_back(workload);
    const auto& strategy = case_result.parameters().strategy;
    if (strategy && !std::ranges::contains(grid.strategies, *strategy)) grid.strategies.push_back(*strategy);
    if (grid.strategies.size() > max_strategy_columns) return std::nullopt;
  }
  if (grid.strategies.empty()) return std::nullopt;
  std::ranges::stable_sort(grid.strategies, {}, [&](const std::string& strategy) {
    return std::ranges::find(tables.strategy_table->order, strategy);
  });
  return grid;
}

Table make_strategy_table(const ResultSet& result_set, const CaseResults& group, const StrategyGrid& grid,
                          const TableRegistry& registry) {
  const Parameters& first = grid.workloads.front();
  const BenchmarkTables& tables = get_tables(registry, first.benchmark);
  const StrategyTableSpec& spec = tables.strategy_table.value();
  Table table = make_case_table(
      fmt::format("{}, {} {}", get_group_title(first, registry), tables.rate_prefix.symbol, spec.rate_unit),
      grid.workloads);
  add_strategy_columns(table, result_set, grid, [&](const CaseResult& case_result) {
    return make_speed_cell(&case_result, Metric::rate, tables.rate_prefix);
  });
  const WinnerIndex winners(group);
  const auto apply_to_winner = [&winners](auto make_cell) {
    return [&winners, make_cell](const Parameters& workload) {
      const CaseResult* const winner = winners.find(workload);
      return winner ? Cell{make_cell(*winner)} : Cell{};
    };
  };
  if (grid.strategies.size() > 1) {
    bool has_tie = false;
    table.add({"winner", "", ColumnRole::word}, grid.workloads,
              apply_to_winner([&](const CaseResult& winner) {
                const std::vector<std::string> strategies = list_winners(result_set, winner, grid);
                has_tie |= strategies.size() > 1;
                return fmt::to_string(fmt::join(strategies, "/"));
              }));
    if (has_tie) table.notes.emplace_back("Winners that share a row are within noise of each other.");
    table.add({"÷ naive", "atomics"}, grid.workloads, apply_to_winner([&](const CaseResult& winner) {
                return make_ratio_cell(&winner, find_naive_case(result_set, winner.parameters(), tables));
              }));
  }
  for (const ValueColumn& column : spec.winner_columns) {
    add_value_column(table, column, grid.workloads, apply_to_winner([&](const CaseResult& winner) {
                       return make_value_cell(winner, column);
                     }));
  }
  return table;
}

void add_error_table(Document& document, const ResultSet& result_set, const StrategyGrid& grid,
                     const TableRegistry& registry) {
  Table table =
      make_case_table(get_group_title(grid.workloads.front(), registry) + " errors", grid.workloads);
  if (add_strategy_columns(table, result_set, grid, [](const CaseResult& case_result) {
        return make_value_cell(case_result, error_column);
      }))
    document.emplace_back(std::move(table));
}

void add_winners(Document& document, const ResultSet& result_set, const TableRegistry& registry) {
  for (const Cases& cases : group_cases({&result_set, 1}, registry)) {
    const CaseResults group = get_case_results(result_set, cases);
    const auto grid = make_strategy_grid(group, get_tables(registry, cases.front().benchmark));
    if (!grid) continue;
    Table table = make_strategy_table(result_set, group, *grid, registry);
    add_notes(table, group);
    document.emplace_back(std::move(table));
  }
}

void add_highlights(Document& document, const ResultSet& result_set, const TableRegistry& registry) {
  for (const auto& [benchmark, tables] : registry) {
    if (!tables.strategy_table) continue;
    Cases candidates = get_parameters(result_set.case_results());
    std::erase_if(candidates, [&](const Parameters& parameters) {
      // NOLINTNEXTLINE(modernize-type-traits): a false positive on captured structured bindings
      return parameters.benchmark != benchmark || !tables.strategy_table->is_highlight(parameters);
    });
    if (candidates.empty()) continue;
    const CaseResults group = get_case_results(
        result_set,
        select_highlights(std::ranges::max(group_parameters(candidates, registry), {}, &Cases::size)));
    if (const auto grid = make_strategy_grid(group, tables))
      document.emplace_back(make_strategy_table(result_set, group, *grid, registry));
  }
}

}  // namespace atombench
