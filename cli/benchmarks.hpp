// The registered benchmarks, and the case lists that span them.
#pragma once

#include <map>
#include <vector>

#include "harness/benchmark_descriptor.hpp"

namespace atombench {

// In registry order.
const std::map<Benchmark, BenchmarkDescriptor>& get_descriptors();

std::vector<Case> make_suite_cases(Suite suite, DeviceKind kind);

// Workloads that both a GPU and a CPU run.
std::vector<Case> make_cpu_comparison_cases(DeviceKind kind);

}  // namespace atombench
