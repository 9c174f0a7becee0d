#include "overheads/gpu/kernels.hpp"

#include "harness/gpu/cuda_error.hpp"
#include "harness/gpu/grid.cuh"

namespace atombench::overheads {
namespace {

__global__ void wait_for(std::uint64_t nanoseconds, std::uint64_t* waited) {
  const std::uint64_t start = read_global_timer();
  std::uint64_t elapsed = 0;
  while (elapsed < nanoseconds) elapsed = read_global_timer() - start;
  *waited = elapsed;
}

// As posted, so the compiler merges each warp's adds.
__global__ void add_indices(int* counters) {
  for (int i = 0; i < forum_counters; ++i) atomicAdd(counters + i, i);
}

__global__ void count_launch(unsigned* count) { atomicAdd(count, 1); }

}  // namespace

void launch_wait(cudaStream_t stream, std::uint64_t nanoseconds, std::uint64_t* waited) {
  wait_for<<<1, 1, 0, stream>>>(nanoseconds, waited);
  check_launch("wait_for");
}

void launch_forum(cudaStream_t stream, int* counters) {
  add_indices<<<forum_blocks, forum_threads, 0, stream>>>(counters);
  check_launch("add_indices");
}

void launch_count(cudaStream_t stream, unsigned* count) {
  count_launch<<<1, 1, 0, stream>>>(count);
  check_launch("count_launch");
}

}  // namespace atombench::overheads
