#include "cli/report_options.hpp"

#include "cli/benchmarks.hpp"

namespace atombench {

ReportOptions make_report_options(const Arguments& arguments) {
  ReportOptions options = arguments.get_choice<Format>("format");
  for (const auto& [benchmark, descriptor] : get_descriptors()) options.tables[benchmark] = descriptor.tables;
  return options;
}

}  // namespace atombench
