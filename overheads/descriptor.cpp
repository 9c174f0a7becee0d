#include <algorithm>
#include <array>

#include "core/containers.hpp"
#include "harness/benchmark_descriptor.hpp"
#include "harness/ceilings.hpp"
#include "overheads/cases.hpp"
#include "overheads/suite.hpp"
#include "overheads/tables.hpp"

namespace atombench {
namespace {

constexpr std::uint64_t max_items = std::uint64_t{1} << 36;

// The CPU comparison runs other benchmarks' cases, so it is no value of Study.
constexpr auto study_names = std::to_array<std::string_view>({"cpu", "startup", "timers", "reduction"});

CaseSelection select_cases(const Arguments& arguments) {
  CaseSelection selection{.ceilings = {make_read_case(), make_fma_case(Type::f64)}};
  const std::vector<std::uint64_t> sizes = arguments.get_counts("events", 1, max_items);
  check_case_count({sizes.size(), get_enum_values<Reduction>().size()});
  std::vector<Case> gpu_cases;
  for (const std::string& item : arguments.get_list("study")) {
    const std::optional<Study> study =
        parse_enum<Study>(study_names.at(parse_choice("study", item, study_names)));
    if (!study) {
      selection.compares_with_cpu = true;
    } else if (study == Study::reduction && !sizes.empty()) {
      append_range(gpu_cases, make_reduction_cases(sizes));
    } else {
      append_range(gpu_cases, make_study_cases(*study, Suite::full));
    }
  }
  selection.make_cases = [=](DeviceKind kind) {
    return kind == DeviceKind::gpu ? gpu_cases : std::vector<Case>{};
  };
  return selection;
}

}  // namespace

BenchmarkDescriptor make_overheads_descriptor() {
  return {
      .summary = "Measure start-up costs, timer offsets, small reductions, and the GPU against the CPU",
      .example = "atombench overheads --study timers,reduction",
      .options = {{"study", "LIST", "The studies to run", "cpu,startup,timers,reduction"},
                  {"events", "LIST", "The item counts of the reduction (default: five, from 1000 to 2^28)"}},
      .command = SweepCommand{select_cases},
      .make_suite = make_overheads_suite,
      .tables = make_overheads_tables()};
}

}  // namespace atombench
