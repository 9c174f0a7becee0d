#include "harness/gpu/handles.hpp"

#include <fmt/format.h>

#include "harness/case.hpp"
#include "harness/cpu/host.hpp"

namespace atombench {

std::size_t get_free_device_bytes() {
  int ordinal = 0;
  int is_integrated = 0;
  ATOMBENCH_CUDA(cudaGetDevice(&ordinal));
  ATOMBENCH_CUDA(cudaDeviceGetAttribute(&is_integrated, cudaDevAttrIntegrated, ordinal));
  // On a Jetson, cudaMemGetInfo omits the page cache, which the kernel would reclaim.
  if (is_integrated != 0) return get_available_host_bytes();
  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
  ATOMBENCH_CUDA(cudaMemGetInfo(&free_bytes, &total_bytes));
  return free_bytes;
}

void check_memory(std::size_t bytes, std::size_t available_bytes) {
  if (bytes <= available_bytes) return;
  throw Skipped(fmt::format("a buffer of {:.1f} MiB exceeds the {:.1f} MiB of memory available for it",
                            static_cast<double>(bytes) / 0x1p20,
                            static_cast<double>(available_bytes) / 0x1p20));
}

}  // namespace atombench
