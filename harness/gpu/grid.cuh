// Grid indexing and timing helpers for the benchmark kernels.
#pragma once

#include <algorithm>
#include <cstdint>

#include "harness/case.hpp"

namespace atombench {

inline constexpr unsigned block_threads = 256;

__device__ inline std::uint64_t get_grid_thread_index() {
  return (std::uint64_t{blockIdx.x} * blockDim.x) + threadIdx.x;
}
__device__ inline std::uint64_t get_grid_thread_count() { return std::uint64_t{gridDim.x} * blockDim.x; }

// The number of blocks of `block_threads` for a grid-stride loop over `items`: enough to fill any GPU.
inline unsigned get_grid_stride_block_count(const Context& context, std::uint64_t items) {
  constexpr std::uint64_t blocks_per_sm = 32;
  const std::uint64_t needed = (items + block_threads - 1) / block_threads;
  return static_cast<unsigned>(
      std::clamp<std::uint64_t>(needed, 1, blocks_per_sm * context.device.sms.value()));
}

// The GPU's global timer, in nanoseconds. Its resolution is 32 ns on Hopper and 1 µs before.
__device__ inline std::uint64_t read_global_timer() {
  std::uint64_t now = 0;  // NOLINT(misc-const-correctness): the assembly writes it
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
}

}  // namespace atombench
