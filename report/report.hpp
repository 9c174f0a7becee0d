// The reports of the measuring commands. `results` has one entry per device. CSV and JSON have one row per
// case.
#pragma once

#include <span>
#include <string>

#include "core/result.hpp"
#include "report/options.hpp"

namespace atombench {

// Every case, in its benchmark's tables. In CSV and JSON, ceilings appear only as shares of a limit.
std::string report_cases(std::span<const Result> results, const ReportOptions& options);

// The same, with one paragraph per remark, except in CSV and JSON.
std::string report_cases_with_remarks(std::span<const Result> results, std::span<const std::string> remarks,
                                      const ReportOptions& options);

// Same address against independent addresses, a few rows per benchmark, and the GPU among the `stored` ones.
std::string report_summary(std::span<const Result> results, std::span<const Result> stored,
                           const ReportOptions& options);

// The 2012 program's output, then tables with the 2012 GPUs among the `stored` results.
std::string report_classic(std::span<const Result> results, std::span<const Result> stored,
                           const ReportOptions& options);

std::string report_devices(std::span<const Device> devices, const ReportOptions& options);

// Cases that have not run, for --list.
std::string report_list(std::span<const Parameters> cases, const ReportOptions& options);

}  // namespace atombench
