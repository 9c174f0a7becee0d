#pragma once

#include <catch2/catch_test_macros.hpp>
#include <memory>

#include "harness/device_runner.hpp"
#include "harness/gpu/devices.hpp"
#include "harness/run.hpp"

namespace atombench::testing {

// GPU 0. With no driver the test is skipped; with a broken one it fails. Tag such tests [gpu].
inline DeviceRunner& get_gpu_runner() {
  if (!get_driver_cuda_version()) SKIP("no NVIDIA driver");
  // It is never destroyed, since the CUDA runtime may end first.
  static DeviceRunner* const runner = make_gpu_runner(0).release();
  return *runner;
}

inline DeviceRunner& get_cpu_runner() {
  static const std::unique_ptr<DeviceRunner> runner = make_cpu_runner();
  return *runner;
}

inline Record require_verified(DeviceRunner& runner, const Case& which) {
  Record record = run_case(runner, which);
  INFO(format_case_name(which.parameters) << ": " << record.note.value_or(""));
  REQUIRE(record.outcome == Outcome::verified);
  return record;
}

}  // namespace atombench::testing
