// What the measuring commands share: selecting devices, running cases, and writing and printing results.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "cli/command.hpp"
#include "harness/benchmark_descriptor.hpp"
#include "report/report.hpp"

namespace atombench {

// --device, --out, --label, --identify and --list.
OptionSpecs make_measuring_options();

struct Job {
  CaseSelection selection;
  std::function<std::string(std::span<const Result>, const ReportOptions&)> make_report = report_cases;
  std::optional<std::string> default_output_directory;
  std::optional<Suite> suite;
};

ExitStatus measure_and_report(const Arguments& arguments, const Job& job);

}  // namespace atombench
