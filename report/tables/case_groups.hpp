// Groups cases into tables, and names them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "compare/result_set.hpp"
#include "core/value.hpp"
#include "report/document.hpp"
#include "report/numbers.hpp"
#include "report/options.hpp"

namespace atombench {

using Cases = std::vector<Parameters>;
using CaseResults = std::vector<CaseResult>;

// The distinct cases, in one group per table and in row order. Two versions never share a group.
std::vector<Cases> group_parameters(std::span<const Parameters> cases, const TableRegistry& registry);

// The same for the union of the result sets' cases.
std::vector<Cases> group_cases(std::span<const ResultSet> result_sets, const TableRegistry& registry = {});

// Omits the cases that `result_set` lacks.
CaseResults get_case_results(const ResultSet& result_set, const Cases& cases);

Cases get_parameters(const CaseResults& case_results);

// The parameters whose values are not equal in all cases, as indices into get_fields(Parameters).
std::vector<std::size_t> find_varying_fields(const Cases& cases);

// A table with one row per case. Parameters that vary become its keys, and the others are added to its title.
Table make_case_table(std::string_view title, const Cases& cases, std::span<const KeyLabel> key_labels = {});

// "Histogram", "Latency, idle"
std::string get_group_title(const Parameters& parameters, const TableRegistry& registry = {});

// "2^20", "f32"
std::string format_parameter(const Field& field);

// A case's name without the parameters that have their default value.
std::string format_short_case_name(const Parameters& parameters);

Parameters with_strategy(Parameters parameters, std::optional<std::string> strategy);

}  // namespace atombench
