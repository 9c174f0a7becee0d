#include "overheads/suite.hpp"

#include "core/containers.hpp"
#include "overheads/cases.hpp"

#include <array>

namespace atombench {
namespace {

std::vector<Case> make_startup_cases(Suite suite) {
  std::vector<Case> cases;
  for (const Cost cost : get_enum_values<Cost>()) {
    // Creating a context takes tenths of a second per measurement.
    const bool creates_context = cost == Cost::context || cost == Cost::first_launch;
    if (suite == Suite::full || !creates_context) cases.push_back(make_startup_case(cost));
  }
  return cases;
}

std::vector<Case> make_timer_cases(Suite suite) {
  std::vector<std::optional<double>> durations{2e-6, 1e-3};
  if (suite == Suite::full) durations = {2e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1, std::nullopt};
  std::vector<Case> cases;
  for (const Timer timer : get_enum_values<Timer>()) {
    for (const auto duration : durations) cases.push_back(make_timer_case(timer, duration));
  }
  return cases;
}

}  // namespace

std::vector<Case> make_reduction_cases(std::span<const std::uint64_t> sizes) {
  std::vector<Case> cases;
  for (const std::uint64_t items : sizes) {
    for (const Reduction reduction : get_enum_values<Reduction>())
      cases.push_back(make_reduction_case(reduction, items));
  }
  return cases;
}

std::vector<Case> make_study_cases(Study study, Suite suite) {
  constexpr auto sizes = std::to_array<std::uint64_t>({1000, 1U << 16, 1U << 20, 1U << 24, 1U << 28});
  if (suite == Suite::quick) return {};
  if (study == Study::startup) return make_startup_cases(suite);
  if (study == Study::timers) return make_timer_cases(suite);
  return make_reduction_cases(std::span(sizes).first(suite == Suite::full ? sizes.size() : 1));
}

std::vector<Case> make_overheads_suite(Suite suite, DeviceKind kind) {
  std::vector<Case> cases;
  if (kind == DeviceKind::cpu) return cases;
  for (const Study study : {Study::startup, Study::timers, Study::reduction}) {
    append_range(cases, make_study_cases(study, suite));
  }
  return cases;
}

}  // namespace atombench
