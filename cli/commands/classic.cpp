#include "cli/measure.hpp"
#include "cli/stored_results.hpp"
#include "core/workloads.hpp"
#include "density/cases.hpp"
#include "histogram/cases.hpp"

namespace atombench {
namespace {

// The 2012 cases and, on a GPU, the 200-bin case at every further 128-byte offset within a page.
std::vector<Case> make_classic_cases(DeviceKind kind) {
  std::vector cases{make_density_case(make_classic_density(Type::f32)),
                    make_density_case(make_classic_density(Type::f64)),
                    make_histogram_case(make_classic_histogram(classic::bins)),
                    make_histogram_case(make_classic_histogram(1))};
  for (std::uint64_t offset = 128; kind == DeviceKind::gpu && offset < 4096; offset += 128) {
    Parameters shifted = make_classic_histogram(classic::bins);
    shifted.offset = offset;
    cases.push_back(make_histogram_case(shifted));
  }
  return cases;
}

ExitStatus run_classic(const Arguments& arguments) {
  const std::vector<Result> stored = read_stored_results();
  const auto make_report = [&](std::span<const Result> results, const ReportOptions& options) {
    return report_classic(results, stored, options);
  };
  return measure_and_report(arguments,
                            {.selection = {.make_cases = make_classic_cases}, .make_report = make_report});
}

}  // namespace

Command make_classic_command() {
  return {.name = "classic",
          .summary = "Run the reconstructed 2012 benchmark, and compare with the GPUs of 2012",
          .example = "atombench classic --format markdown",
          .options = make_measuring_options(),
          .run = run_classic};
}

}  // namespace atombench
