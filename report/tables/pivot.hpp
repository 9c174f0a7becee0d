// Cases arranged by one parameter: its values are the series, and the other parameters identify the rows.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "report/tables/cells.hpp"

namespace atombench {

// Unsets a parameter, and returns its value as text.
using ExtractSeries = std::string (*)(Parameters&);

template <auto Member>
std::string extract_parameter(Parameters& parameters) {
  return format_parameter({.value = to_value(std::exchange(parameters.*Member, {}))});
}

struct Pivot {
  Table keys;  // the make_case_table of the rows
  std::vector<std::string> series;
  std::vector<std::map<std::string, Parameters>> rows;  // the case of each series
};

// Keeps the order of `cases`, and omits the rows with fewer than `min_series` cases.
Pivot make_pivot(std::string_view title, const Cases& cases, ExtractSeries extract_series,
                 std::size_t min_series);

// The distinct cases of `result_sets` that satisfy `predicate`, in row order.
Cases select_cases(std::span<const ResultSet> result_sets, bool (*predicate)(const Parameters&));

// A relaxed add at the narrowest scope, with any measure, result use and address pattern of the map.
bool is_relaxed_add(const Parameters& parameters);

// A u32 add with any scope and ordering: its throughput on one address or one per thread, or its idle
// latency.
bool is_ordering_case(const Parameters& parameters);

// On a GPU, the default add is atomicAdd and the orderings use cuda::atomic_ref, which can compile to another
// instruction. So atomicAdd is a series of its own, and "relaxed" is always the like-for-like baseline.
std::string extract_ordering(Parameters& parameters);

}  // namespace atombench
