// The one loop that runs every case.
#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "core/result.hpp"
#include "harness/device_runner.hpp"

namespace atombench {

// Prepares, calibrates, times and verifies a case. Wrong output or a CUDA error gives a failed record. Throws
// only Interrupted.
Record run_case(DeviceRunner& runner, const Case& test_case);

struct RunCallbacks {
  std::function<void(std::size_t index, const Parameters&)> on_start = [](std::size_t, const Parameters&) {};
  std::function<void(const Record&)> on_finish = [](const Record&) {};
};

// Appends one record per case. After an interrupt, or if the device becomes unusable, the result is partial.
void run_cases(DeviceRunner& runner, std::span<const Case> cases, Result& result,
               const RunCallbacks& callbacks = {});

}  // namespace atombench
