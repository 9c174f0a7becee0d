// The benchmark registry. CMake reads it too, to find the benchmarks' directories.
#pragma once

#include <cstdint>
#include <string_view>

// One line per benchmark: the name of its directory and command, and its workload version. Suites
// and reports follow this order. Raise a version when the definition of the workload changes: cases of
// different versions are never compared.
// clang-format off
#define ATOMBENCH_FOR_EACH_BENCHMARK(BENCHMARK) \
  BENCHMARK(atomics, 1)                         \
  BENCHMARK(architecture, 1)                    \
  BENCHMARK(histogram, 2)                       \
  BENCHMARK(density, 2)                         \
  BENCHMARK(overheads, 1)
// clang-format on

namespace atombench {

#define ATOMBENCH_ENUMERATOR(name, version) name,
#define ATOMBENCH_NAME_CASE(name, version) \
  case Benchmark::name: return #name;
#define ATOMBENCH_VERSION_CASE(name, version) \
  if (benchmark == Benchmark::name) return version;

// `ceiling` marks the hardware limits that the harness measures for every benchmark.
enum class Benchmark : std::uint8_t { ceiling, ATOMBENCH_FOR_EACH_BENCHMARK(ATOMBENCH_ENUMERATOR) };

constexpr std::string_view get_name(Benchmark benchmark) {
  switch (benchmark) {
    case Benchmark::ceiling: return "ceiling"; ATOMBENCH_FOR_EACH_BENCHMARK(ATOMBENCH_NAME_CASE)
  }
  return {};
}

constexpr int get_workload_version(Benchmark benchmark) {
  ATOMBENCH_FOR_EACH_BENCHMARK(ATOMBENCH_VERSION_CASE)
  return 1;
}

#undef ATOMBENCH_ENUMERATOR
#undef ATOMBENCH_NAME_CASE
#undef ATOMBENCH_VERSION_CASE

}  // namespace atombench
