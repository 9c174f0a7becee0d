// Read-only NVML queries. Any query may be unsupported, as under MIG, WSL or on a Jetson.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/record.hpp"

namespace atombench {

// Returns the address of an NVML function, or null. Tests substitute their own.
using NvmlLoader = void* (*)(const char* name);
void* load_nvml_function(const char* name);

std::optional<std::string> get_driver_version();

// The number of MIG instances on all GPUs that NVML can see.
unsigned count_mig_instances(NvmlLoader loader = load_nvml_function);

class NvmlDevice {
 public:
  // NVML and CUDA number devices differently, so the GPU is identified by its PCI bus id, and a MIG instance
  // by its UUID of 32 hexadecimal digits.
  NvmlDevice(const std::string& pci_bus_id, const std::string& uuid, NvmlLoader loader = load_nvml_function);

  [[nodiscard]] std::vector<Disturbance> get_throttle_reasons() const;
  [[nodiscard]] std::optional<double> get_power_limit_watts() const;
  [[nodiscard]] std::optional<bool> is_mig_enabled() const;

  // Compute and graphics processes, including this one. Under MIG, only those of this instance.
  [[nodiscard]] unsigned count_processes() const;

 private:
  NvmlLoader loader_;
  void* gpu_ = nullptr;
  void* instance_ = nullptr;  // the MIG instance, or else gpu_
};

}  // namespace atombench
