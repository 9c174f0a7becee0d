// Conditions of a run that make its figures unrepresentative of its GPU model.
#pragma once

#include <optional>

#include "core/result.hpp"

namespace atombench {

// BogoGFLOPS uses the reported clock, so normalized figures are off by the same fraction.
inline constexpr double max_clock_deviation = 0.10;

struct RunConditions {
  // The median of the cases' measured clocks, if it is more than max_clock_deviation from the reported clock.
  std::optional<double> deviating_clock_mhz;
  // The architecture whose code ran, if it is older than the device's.
  std::optional<Capability> older_code;
};

RunConditions derive_run_conditions(const Result& result);

}  // namespace atombench
