#pragma once

#include "tests/support/gpu.hpp"

// Defines a test on the CPU and one on a GPU. Its body receives `runner`.
#define RUNNER_TEST_CASE(function, name)                                                      \
  void function(DeviceRunner& runner);                                                        \
  TEST_CASE(name ", on the CPU") { function(::atombench::testing::get_cpu_runner()); }        \
  TEST_CASE(name ", on a GPU", "[gpu]") { function(::atombench::testing::get_gpu_runner()); } \
  void function(DeviceRunner& runner)
