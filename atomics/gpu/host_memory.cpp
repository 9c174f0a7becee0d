#include "atomics/gpu/host_memory.hpp"

#include <fmt/format.h>

#include "harness/case.hpp"
#include "harness/gpu/cuda_error.hpp"

namespace atombench::atomics {

bool has_host_atomic_add() {
  int device = 0;
  ATOMBENCH_CUDA(cudaGetDevice(&device));
  int is_supported = 0;
  ATOMBENCH_CUDA(cudaDeviceGetAttribute(&is_supported, cudaDevAttrHostNativeAtomicSupported, device));
#if CUDART_VERSION >= 13000
  // A link may support only some operations.
  int is_partial = 0;
  ATOMBENCH_CUDA(
      cudaDeviceGetAttribute(&is_partial, cudaDevAttrOnlyPartialHostNativeAtomicSupported, device));
  if (is_partial != 0) {
    constexpr cudaAtomicOperation operation = cudaAtomicOperationIntegerAdd;
    unsigned capabilities = 0;
    ATOMBENCH_CUDA(cudaDeviceGetHostAtomicCapabilities(&capabilities, &operation, 1, device));
    return (capabilities & cudaAtomicCapabilityScalar32) != 0;
  }
#endif
  return is_supported != 0;
}

void check_host_counter_size(const LaunchGeometry& geometry) {
  // Verification reads all counters over the link in one launch.
  constexpr std::size_t max_bytes = std::size_t{64} << 20;
  if (geometry.get_total_bytes() > max_bytes) {
    throw Skipped(fmt::format("the counters span {} bytes of host memory, but the limit is {}",
                              geometry.get_total_bytes(), max_bytes));
  }
}

}  // namespace atombench::atomics
