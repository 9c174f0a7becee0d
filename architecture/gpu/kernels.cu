#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include "architecture/gpu/dispatch.cuh"
#include "harness/gpu/grid.cuh"

namespace atombench {
namespace {

// Large blocks amortize the flush of a block's counters.
constexpr unsigned shared_block_threads = 1024;

// Calls add(counter) for each of this thread's events, with the counter's index within a copy.
template <class Add>
__device__ void for_each_event(const StreamLaunch& launch, Add add) {
  const unsigned event_count = launch.index_count * launch.row_width;
  const unsigned first = (blockIdx.x * blockDim.x) + threadIdx.x;
  const unsigned step = gridDim.x * blockDim.x;
  const std::uint64_t pitch = launch.layout.row_pitch;
  if (launch.row_width == 1) {
    for (unsigned i = first; i < event_count; i += step) add(launch.indices[i] * pitch);
  } else {
    for (unsigned i = first; i < event_count; i += step)
      add((launch.indices[i / launch.row_width] * pitch) + (i % launch.row_width));
  }
}

// Bound by the L2, as normalize/model/ predicts.
template <class T>
__global__ void global_kernel(StreamLaunch launch, T value) {
  T* const copy =
      static_cast<T*>(launch.counters) + (blockIdx.x % launch.layout.copy_count * launch.layout.copy_pitch);
  for_each_event(launch, [&](std::uint64_t counter) { atomicAdd(copy + counter, value); });
}

// Bound by the match instruction where a warp's counters are distinct, and otherwise by the L2.
template <class T>
__global__ void warp_kernel([[maybe_unused]] StreamLaunch launch, [[maybe_unused]] T value) {
#if __CUDA_ARCH__ >= 700
  namespace cg = cooperative_groups;
  for_each_event(launch, [&](unsigned long long counter) {
    const auto group = cg::labeled_partition(cg::coalesced_threads(), counter);
    const T sum = cg::reduce(group, value, cg::plus<T>());
    if (group.thread_rank() == 0) atomicAdd(static_cast<T*>(launch.counters) + counter, sum);
  });
#endif
}

// Bound by the index read, or by shared-memory atomics on a hot counter.
template <class T>
__global__ void __launch_bounds__(shared_block_threads) shared_kernel(StreamLaunch launch, T value) {
  extern __shared__ unsigned long long shared_words[];
  T* const local = reinterpret_cast<T*>(shared_words);
  const auto counter_count = static_cast<unsigned>(launch.layout.copy_pitch);
  for (unsigned i = threadIdx.x; i < counter_count; i += blockDim.x) local[i] = 0;
  __syncthreads();
  for_each_event(launch, [&](std::uint64_t counter) { atomicAdd(local + counter, value); });
  __syncthreads();
  for (unsigned i = threadIdx.x; i < counter_count; i += blockDim.x) {
    if (local[i] != 0) atomicAdd(static_cast<T*>(launch.counters) + i, local[i]);
  }
}

template <class T>
__global__ void copy_sum_kernel(const T* copies, std::uint64_t count, std::uint64_t copy_pitch, T* output) {
  for (std::uint64_t i = get_grid_thread_index(); i < count; i += get_grid_thread_count()) {
    if (const T value = copies[i]; value != 0) atomicAdd(output + (i % copy_pitch), value);
  }
}

template <class T>
__global__ void checksum_kernel(const T* counters, CounterLayout layout, unsigned long long* checksum) {
  unsigned long long sum = 0;
  for (std::uint64_t i = get_grid_thread_index(); i < layout.copy_pitch; i += get_grid_thread_count()) {
    if (const T value = counters[i]; value != 0)
      sum += static_cast<unsigned long long>(value) *
             get_checksum_weight(i / layout.row_pitch, i % layout.row_pitch);
  }
  for (unsigned distance = warpSize / 2; distance > 0; distance /= 2)
    sum += __shfl_down_sync(~0U, sum, distance);
  if (threadIdx.x % warpSize == 0) atomicAdd(checksum, sum);
}

// `zero` hides from the compiler that a warp's address is uniform; it would merge the adds.
__global__ void pair_kernel(std::uint32_t* first, std::uint32_t* second, unsigned round_count,
                            unsigned zero) {
  std::uint32_t* const counter = (threadIdx.x / warpSize % 2 == 0 ? first : second) + (threadIdx.x * zero);
  for (unsigned round = 0; round < round_count; ++round) atomicAdd(counter, zero + 1);
}

}  // namespace

void launch_global_adds(const Context& context, const StreamLaunch& launch) {
  dispatch_type(launch.type, [&]<class T>(T one) {
    launch_resident(context, global_kernel<T>, stream_block_threads, 0, launch, one);
  });
}

void launch_warp_adds(const Context& context, const StreamLaunch& launch) {
  dispatch_type(launch.type, [&]<class T>(T one) {
    launch_resident(context, warp_kernel<T>, stream_block_threads, 0, launch, one);
  });
}

void launch_shared_adds(const Context& context, const StreamLaunch& launch) {
  dispatch_type(launch.type, [&]<class T>(T one) {
    launch_resident(context, shared_kernel<T>, shared_block_threads, launch.layout.copy_pitch * sizeof(T),
                    launch, one);
  });
}

void launch_copy_sum(const Context& context, const StreamLaunch& launch, void* output) {
  dispatch_type(launch.type, [&]<class T>(T /*one*/) {
    launch_resident(context, copy_sum_kernel<T>, stream_block_threads, 0,
                    static_cast<const T*>(launch.counters), launch.layout.get_counter_count(),
                    launch.layout.copy_pitch, static_cast<T*>(output));
  });
}

void launch_checksum(const Context& context, const StreamLaunch& launch, std::uint64_t* checksum) {
  dispatch_type(launch.type, [&]<class T>(T /*one*/) {
    launch_resident(context, checksum_kernel<T>, stream_block_threads, 0,
                    static_cast<const T*>(launch.counters), launch.layout,
                    reinterpret_cast<unsigned long long*>(checksum));
  });
}

void launch_pair_adds(const Context& context, std::uint32_t* first, std::uint32_t* second,
                      unsigned round_count) {
  pair_kernel<<<pair_block_count, stream_block_threads, 0, context.stream>>>(first, second, round_count, 0);
  check_launch("pair_kernel");
}

}  // namespace atombench
