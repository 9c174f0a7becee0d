#include "harness/gpu/devices.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <bit>
#include <stdexcept>

#include "harness/cpu/host.hpp"
#include "harness/gpu/cuda_error.hpp"
#include "normalize/bogogflops.hpp"

namespace atombench {
namespace {

int get_attribute(cudaDeviceAttr attribute, int ordinal) {
  int value = 0;
  ATOMBENCH_CUDA(cudaDeviceGetAttribute(&value, attribute, ordinal));
  return value;
}

cudaDeviceProp get_properties(int ordinal) {
  cudaDeviceProp properties{};
  ATOMBENCH_CUDA(cudaGetDeviceProperties(&properties, ordinal));
  return properties;
}

std::string format_uuid(const cudaDeviceProp& properties) {
  return fmt::format("{:02x}", fmt::join(std::bit_cast<std::array<unsigned char, 16>>(properties.uuid), ""));
}

DriverModel detect_driver_model() {
  const std::string os = get_os_name();
  const bool is_wsl = os.contains("microsoft") || os.contains("WSL");
  return is_wsl ? DriverModel::wsl : DriverModel::native;
}

std::string get_remedy(cudaError_t code) {
  switch (code) {
    case cudaErrorInsufficientDriver:
      if (const auto version = get_driver_cuda_version()) {
        return fmt::format(
            "The driver supports CUDA {} and this build needs {}: update the driver, or build with an older "
            "toolkit",
            *version, CUDART_VERSION / 1000);
      }
      return "No NVIDIA driver was found: install one, or check that this container can see it";
    case cudaErrorNoDevice:
      return "Check nvidia-smi, CUDA_VISIBLE_DEVICES, and that this job was allocated a GPU";
    case cudaErrorStubLibrary: return "Take the toolkit's stubs directory out of LD_LIBRARY_PATH";
    case cudaErrorSystemDriverMismatch:
      return "The driver's library and kernel module differ: reboot, or install the driver again";
    default: return "Check that nvidia-smi works, and install the driver again if it does not";
  }
}

}  // namespace

std::string format_cuda_version(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

std::optional<std::string> get_driver_cuda_version() {
  int version = 0;
  const cudaError_t code = cudaDriverGetVersion(&version);
  if (code == cudaSuccess && version == 0) return {};
  return format_cuda_version(version);
}

int get_gpu_count() {
  int count = 0;
  cudaError_t code = cudaGetDeviceCount(&count);
  if (code == cudaSuccess && count == 0) code = cudaErrorNoDevice;
  if (code != cudaSuccess) {
    throw std::runtime_error(fmt::format("no usable GPU ({}). {}. To measure the CPU, use --device cpu.",
                                         cudaGetErrorString(code), get_remedy(code)));
  }
  return count;
}

NvmlDevice open_nvml_device(int ordinal) {
  std::array<char, 32> pci_bus_id{};
  ATOMBENCH_CUDA(cudaDeviceGetPCIBusId(pci_bus_id.data(), pci_bus_id.size(), ordinal));
  return {pci_bus_id.data(), format_uuid(get_properties(ordinal))};
}

Device describe_gpu(int ordinal) {
  const cudaDeviceProp properties = get_properties(ordinal);
  const NvmlDevice nvml_device = open_nvml_device(ordinal);
  const Capability capability{.major = properties.major, .minor = properties.minor};
  Device device{.kind = DeviceKind::gpu,
                .name = properties.name,
                .uuid = format_uuid(properties),
                .capability = capability,
                .sms = properties.multiProcessorCount,
                .clock_mhz = get_attribute(cudaDevAttrClockRate, ordinal) / 1000.0,
                .clock_kind = ClockKind::driver,
                .fp64_ratio = get_attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio, ordinal),
                .memory_bytes = properties.totalGlobalMem,
                .l2_bytes = properties.l2CacheSize,
                .shared_bytes = std::max(properties.sharedMemPerBlock, properties.sharedMemPerBlockOptin),
                .driver_model = detect_driver_model(),
                .watchdog = get_attribute(cudaDevAttrKernelExecTimeout, ordinal) != 0,
                .ecc = properties.ECCEnabled != 0,
                .mig = nvml_device.is_mig_enabled(),
                .power_limit_watts = nvml_device.get_power_limit_watts()};
  if (const auto known = find_architecture(capability)) {
    device.cores_per_sm = known->cores_per_sm;
    device.core_source = CoreSource::table;
  }
  return device;
}

}  // namespace atombench
