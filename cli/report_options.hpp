#pragma once

#include "harness/options.hpp"
#include "report/report.hpp"

namespace atombench {

ReportOptions make_report_options(const Arguments& arguments);

}  // namespace atombench
