// Times work on one device.
#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "harness/case.hpp"
#include "harness/sampler.hpp"

namespace atombench {

using Work = std::function<void()>;

class DeviceRunner {
 public:
  DeviceRunner() = default;
  DeviceRunner(const DeviceRunner&) = delete;
  DeviceRunner& operator=(const DeviceRunner&) = delete;
  DeviceRunner(DeviceRunner&&) = delete;
  DeviceRunner& operator=(DeviceRunner&&) = delete;
  virtual ~DeviceRunner() = default;

  [[nodiscard]] virtual const Context& context() const = 0;

  // The timer that this device uses when `requested` is asked for.
  [[nodiscard]] virtual Timer resolve_timer(Timer requested) const = 0;

  // Times one call of `work`. The plan's timer must come from resolve_timer.
  virtual Measurement time_work(const LaunchPlan& plan, const Work& work) = 0;

  // Synchronizes with the device, and throws any pending error.
  virtual void wait() {}

  [[nodiscard]] virtual bool has_other_process() const { return false; }
};

// Makes the GPU current. Throws if this build has no code for it.
std::unique_ptr<DeviceRunner> make_gpu_runner(int ordinal);
std::unique_ptr<DeviceRunner> make_cpu_runner();

inline double get_seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace atombench
