// The description of a device.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/enum_names.hpp"
#include "core/fields.hpp"

namespace atombench {

enum class DeviceKind : std::uint8_t { gpu, cpu };

constexpr std::string_view get_name(DeviceKind device_kind) {
  switch (device_kind) {
    case DeviceKind::gpu: return "gpu";
    case DeviceKind::cpu: return "cpu";
  }
  return {};
}

// The clock that BogoGFLOPS is computed from. `driver` is what the CUDA driver reports; a GPU may boost past
// it.
enum class ClockKind : std::uint8_t { driver, shader, base, boost };

constexpr std::string_view get_name(ClockKind clock_kind) {
  switch (clock_kind) {
    case ClockKind::driver: return "driver";
    case ClockKind::shader: return "shader";
    case ClockKind::base: return "base";
    case ClockKind::boost: return "boost";
  }
  return {};
}

// `inferred`: from measured FMA throughput, because the architecture is not in the table.
enum class CoreSource : std::uint8_t { table, inferred };

constexpr std::string_view get_name(CoreSource core_source) {
  switch (core_source) {
    case CoreSource::table: return "table";
    case CoreSource::inferred: return "inferred";
  }
  return {};
}

enum class DriverModel : std::uint8_t { native, wsl, wddm, tcc };

constexpr std::string_view get_name(DriverModel driver_model) {
  switch (driver_model) {
    case DriverModel::native: return "linux";
    case DriverModel::wsl: return "wsl";
    case DriverModel::wddm: return "wddm";
    case DriverModel::tcc: return "tcc";
  }
  return {};
}

struct Capability {
  int major = 0;
  int minor = 0;

  auto operator<=>(const Capability&) const = default;
};

// "9.0"
std::string format_as(Capability capability);

#define ATOMBENCH_DEVICE_FIELDS(FIELD)              \
  FIELD(DeviceKind, kind)                           \
  FIELD(std::string, name)                          \
  /* A hash, unless the run had --identify. */      \
  FIELD(std::optional<std::string>, uuid)           \
  FIELD(std::optional<Capability>, capability)      \
  FIELD(std::optional<int>, sms)                    \
  FIELD(std::optional<int>, cores_per_sm)           \
  FIELD(std::optional<CoreSource>, core_source)     \
  /* The CPU threads in use. */                     \
  FIELD(std::optional<int>, threads)                \
  FIELD(std::optional<double>, clock_mhz)           \
  FIELD(std::optional<ClockKind>, clock_kind)       \
  /* f32 throughput divided by f64 throughput. */   \
  FIELD(std::optional<int>, fp64_ratio)             \
  FIELD(std::optional<std::uint64_t>, memory_bytes) \
  FIELD(std::optional<std::uint64_t>, l2_bytes)     \
  /* The maximum per block. */                      \
  FIELD(std::optional<std::uint64_t>, shared_bytes) \
  FIELD(std::optional<DriverModel>, driver_model)   \
  FIELD(std::optional<bool>, watchdog)              \
  FIELD(std::optional<bool>, ecc)                   \
  FIELD(std::optional<bool>, mig)                   \
  FIELD(std::optional<double>, power_limit_watts)

struct Device {
  ATOMBENCH_DEFINE_FIELDS(Device, ATOMBENCH_DEVICE_FIELDS)

  bool operator==(const Device&) const = default;
};

}  // namespace atombench
