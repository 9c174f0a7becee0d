// Selects result sets and cases by command-line text. Text that matches nothing throws a UsageError that
// lists the valid choices.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "compare/ratio.hpp"
#include "compare/result_set.hpp"
#include "harness/options.hpp"

namespace atombench {

// The result sets whose name, label or path equals `text`, or else those whose name contains it. Letter case,
// spaces and dashes are ignored.
std::vector<const ResultSet*> find_result_sets(std::span<const ResultSet> result_sets,
                                               const std::string& option, const std::string& text);

std::vector<std::string_view> get_parameter_names();

// The filter of --where and --benchmark. The values of one parameter are alternatives.
CaseFilter parse_case_filter(const Arguments& arguments, std::span<const ResultSet> result_sets);

// Parses [NAME=]VALUE,.../VALUE. Without NAME, the parameter is the one that has all the values.
RatioSpec parse_ratio_spec(std::string_view text, std::span<const ResultSet> result_sets);

}  // namespace atombench
