// The report of `analyze`.
#pragma once

#include <span>
#include <string>

#include "compare/result_set.hpp"
#include "normalize/model/index_stream.hpp"
#include "report/options.hpp"

namespace atombench {

// Reports on `cases`, from make_remedy_cases(stream), for each GPU: the measured rates if its result has
// them, and the predicted ones if it has the probe cases. Throws std::runtime_error if no GPU has either.
std::string report_analysis(const IndexStream& stream, std::span<const Parameters> cases,
                            std::span<const ResultSet> result_sets, const ReportOptions& options);

}  // namespace atombench
