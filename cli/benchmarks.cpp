#include "cli/benchmarks.hpp"

#include "core/containers.hpp"
#include "harness/ceilings.hpp"

namespace atombench {

const std::map<Benchmark, BenchmarkDescriptor>& get_descriptors() {
#define ATOMBENCH_DESCRIPTOR(name, version) {Benchmark::name, make_##name##_descriptor()},
  static const std::map<Benchmark, BenchmarkDescriptor> descriptors{
      ATOMBENCH_FOR_EACH_BENCHMARK(ATOMBENCH_DESCRIPTOR)};
#undef ATOMBENCH_DESCRIPTOR
  return descriptors;
}

std::vector<Case> make_suite_cases(Suite suite, DeviceKind kind) {
  std::vector<Case> cases{make_read_case(), make_fma_case(Type::f32), make_fma_case(Type::f64)};
  for (const auto& [benchmark, descriptor] : get_descriptors())
    append_range(cases, descriptor.make_suite(suite, kind));
  return cases;
}

std::vector<Case> make_cpu_comparison_cases(DeviceKind kind) {
  std::vector<Case> cases;
  for (const auto& [benchmark, descriptor] : get_descriptors())
    append_range(cases, descriptor.make_cpu_comparison(kind));
  return cases;
}

}  // namespace atombench
