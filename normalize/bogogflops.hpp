// Core counts per architecture, and BogoGFLOPS.
#pragma once

#include <optional>
#include <string_view>

#include "core/device.hpp"

namespace atombench {

struct Architecture {
  std::string_view name;
  int cores_per_sm;  // FP32 lanes
};

// Empty for a capability whose lanes NVIDIA has not published.
std::optional<Architecture> find_architecture(Capability capability);

// The FP32 lanes per SM that explain a measured FMA rate. No loop quite reaches the peak, so this rounds up
// to a multiple of 16.
int infer_cores_per_sm(double flops_per_second, int sms, double clock_mhz);

std::optional<int> get_core_count(const Device& device);

// 2 × clock in GHz × cores. A CPU has none.
std::optional<double> compute_bogogflops(const Device& device);

}  // namespace atombench
