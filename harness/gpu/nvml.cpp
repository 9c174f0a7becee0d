#include "harness/gpu/nvml.hpp"

#include <fmt/format.h>

#include <array>

#include "harness/shared_library.hpp"

namespace atombench {
namespace {

// Some toolkits lack nvml.h, so the few constants needed from its stable interface are defined here.
constexpr int success = 0;
constexpr int insufficient_size = 7;
constexpr int unavailable = -1;
constexpr unsigned long long software_power_cap = 0x4;
constexpr unsigned long long hardware_slowdown = 0x8 | 0x80;
constexpr unsigned long long thermal_slowdown = 0x20 | 0x40;

template <class... Arguments>
int call_nvml(NvmlLoader loader, const char* name, Arguments... arguments) {
  auto* const function = reinterpret_cast<int (*)(Arguments...)>(loader(name));
  return function != nullptr ? function(arguments...) : unavailable;
}

template <class... Arguments>
int query_device(NvmlLoader loader, void* handle, const char* name, Arguments... arguments) {
  return handle != nullptr ? call_nvml(loader, name, handle, arguments...) : unavailable;
}

}  // namespace

void* load_nvml_function(const char* name) {
  static const SharedLibrary library("libnvidia-ml.so.1");
  static auto* const initialize = library.find<int()>("nvmlInit_v2");
  static const bool is_initialized = initialize != nullptr && initialize() == success;
  return is_initialized ? library.find<void>(name) : nullptr;
}

std::optional<std::string> get_driver_version() {
  std::array<char, 80> text{};
  if (call_nvml(load_nvml_function, "nvmlSystemGetDriverVersion", text.data(), unsigned{text.size()}) !=
      success)
    return {};
  return text.data();
}

unsigned count_mig_instances(NvmlLoader loader) {
  unsigned gpu_count = 0;
  call_nvml(loader, "nvmlDeviceGetCount_v2", &gpu_count);
  unsigned instance_count = 0;
  for (unsigned gpu_index = 0; gpu_index < gpu_count; ++gpu_index) {
    void* gpu = nullptr;
    unsigned slot_count = 0;
    call_nvml(loader, "nvmlDeviceGetHandleByIndex_v2", gpu_index, &gpu);
    query_device(loader, gpu, "nvmlDeviceGetMaxMigDeviceCount", &slot_count);
    for (unsigned slot = 0; slot < slot_count; ++slot) {
      void* instance = nullptr;
      if (query_device(loader, gpu, "nvmlDeviceGetMigDeviceHandleByIndex", slot, &instance) == success)
        ++instance_count;
    }
  }
  return instance_count;
}

NvmlDevice::NvmlDevice(const std::string& pci_bus_id, const std::string& uuid, NvmlLoader loader)
    : loader_(loader) {
  if (call_nvml(loader_, "nvmlDeviceGetHandleByPciBusId_v2", pci_bus_id.c_str(), &gpu_) != success)
    gpu_ = nullptr;
  instance_ = gpu_;
  if (is_mig_enabled() != true) return;
  const std::string name = fmt::format("MIG-{}-{}-{}-{}-{}", uuid.substr(0, 8), uuid.substr(8, 4),
                                       uuid.substr(12, 4), uuid.substr(16, 4), uuid.substr(20));
  if (call_nvml(loader_, "nvmlDeviceGetHandleByUUID", name.c_str(), &instance_) != success)
    instance_ = nullptr;
}

std::vector<Disturbance> NvmlDevice::get_throttle_reasons() const {
  unsigned long long reasons = 0;
  // Drivers before 535 have only the second name.
  if (query_device(loader_, gpu_, "nvmlDeviceGetCurrentClocksEventReasons", &reasons) != success &&
      query_device(loader_, gpu_, "nvmlDeviceGetCurrentClocksThrottleReasons", &reasons) != success) {
    return {};
  }
  std::vector<Disturbance> disturbances;
  if ((reasons & software_power_cap) != 0) disturbances.push_back(Disturbance::power_cap);
  if ((reasons & thermal_slowdown) != 0) disturbances.push_back(Disturbance::thermal);
  if ((reasons & hardware_slowdown) != 0) disturbances.push_back(Disturbance::slowdown);
  return disturbances;
}

std::optional<double> NvmlDevice::get_power_limit_watts() const {
  unsigned milliwatts = 0;
  if (query_device(loader_, gpu_, "nvmlDeviceGetEnforcedPowerLimit", &milliwatts) != success) return {};
  return milliwatts / 1000.0;
}

std::optional<bool> NvmlDevice::is_mig_enabled() const {
  unsigned current = 0;
  unsigned pending = 0;
  if (query_device(loader_, gpu_, "nvmlDeviceGetMigMode", &current, &pending) != success) return {};
  return current != 0;
}

unsigned NvmlDevice::count_processes() const {
  unsigned total = 0;
  for (const char* const name :
       {"nvmlDeviceGetComputeRunningProcesses_v3", "nvmlDeviceGetGraphicsRunningProcesses_v3"}) {
    unsigned count = 0;  // with a capacity of zero, the call returns only the length of the list
    if (query_device(loader_, instance_, name, &count, static_cast<void*>(nullptr)) == insufficient_size)
      total += count;
  }
  return total;
}

}  // namespace atombench
