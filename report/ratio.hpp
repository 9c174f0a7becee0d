// The report of `compare --ratio`.
#pragma once

#include <span>
#include <string>

#include "compare/ratio.hpp"
#include "report/options.hpp"

namespace atombench {

// Has only the cases for which the ratio exists. Throws std::runtime_error if there is none.
std::string report_ratios(std::span<const ResultSet> result_sets, const RatioSpec& spec, Metric metric,
                          const CaseFilter& is_selected, const ReportOptions& options);

}  // namespace atombench
