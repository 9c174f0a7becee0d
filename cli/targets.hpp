// The devices that --device selects.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "harness/device_runner.hpp"
#include "harness/options.hpp"

namespace atombench {

struct Target {
  std::optional<int> ordinal;  // the CUDA device ordinal; empty for the CPU

  [[nodiscard]] DeviceKind get_kind() const { return ordinal ? DeviceKind::gpu : DeviceKind::cpu; }
  [[nodiscard]] std::unique_ptr<DeviceRunner> make_runner() const {
    return ordinal ? make_gpu_runner(*ordinal) : make_cpu_runner();
  }
};

// Never empty. Without --device: GPU 0 or, only if there is no driver, the CPU.
std::vector<Target> select_targets(const Arguments& arguments);

}  // namespace atombench
