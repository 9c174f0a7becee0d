// Enumerates and describes the machine's GPUs.
#pragma once

#include <optional>
#include <string>

#include "core/device.hpp"
#include "harness/gpu/nvml.hpp"

namespace atombench {

// "13.0" for 13000.
std::string format_cuda_version(int version);

// The newest CUDA version that the driver supports, such as "13.0". Empty only without an NVIDIA driver.
std::optional<std::string> get_driver_cuda_version();

// Throws, with a remedy, unless at least one GPU is usable.
int get_gpu_count();

// The UUID is not hashed. The core count is absent for an unknown architecture.
Device describe_gpu(int ordinal);

NvmlDevice open_nvml_device(int ordinal);

}  // namespace atombench
