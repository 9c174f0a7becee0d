#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <type_traits>

namespace atombench::tuned {

struct LaunchConfig {
  dim3 grid;
  unsigned block_threads;
  cudaStream_t stream;
  std::size_t shared_bytes = 0;
};

// Launches `kernel` and returns the status of that launch. The library launches only through this function,
// because <<<>>> reports errors through cudaGetLastError, which also returns and clears a caller's error.
template <class... Parameters>
cudaError_t launch_kernel(void (*kernel)(Parameters...), LaunchConfig config,
                          std::type_identity_t<Parameters>... arguments) {
  void* argument_pointers[] = {static_cast<void*>(&arguments)...};
  return cudaLaunchKernel(reinterpret_cast<const void*>(kernel), config.grid, config.block_threads,
                          argument_pointers, config.shared_bytes, config.stream);
}

}  // namespace atombench::tuned
