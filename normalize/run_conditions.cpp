#include "normalize/run_conditions.hpp"

#include <cmath>
#include <vector>

#include "core/statistics.hpp"

namespace atombench {

RunConditions derive_run_conditions(const Result& result) {
  RunConditions conditions;
  const Device& device = result.device;
  if (result.build.code && result.build.code < device.capability) conditions.older_code = result.build.code;

  std::vector<double> clocks;
  for (const Record& record : result.records) {
    if (record.clock_mhz) clocks.push_back(*record.clock_mhz);
  }
  if (device.kind == DeviceKind::gpu && device.clock_mhz && !clocks.empty()) {
    const double measured = compute_median(clocks);
    if (std::abs(measured - *device.clock_mhz) > max_clock_deviation * *device.clock_mhz)
      conditions.deviating_clock_mhz = measured;
  }
  return conditions;
}

}  // namespace atombench
