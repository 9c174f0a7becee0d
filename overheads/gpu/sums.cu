#include "overheads/gpu/sums.hpp"

#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/transform_reduce.h>

#include "harness/gpu/grid.cuh"

namespace atombench::overheads {
namespace {

constexpr unsigned depth = 4;          // 16-byte loads in flight per thread and array
constexpr unsigned blocks_per_sm = 4;  // leaves enough registers for those loads

__global__ void make_pairs(unsigned* x, unsigned* y, std::uint64_t count, std::uint64_t padded) {
  for (std::uint64_t i = get_grid_thread_index(); i < padded; i += get_grid_thread_count()) {
    const Pair pair = i < count ? generate_pair(i) : Pair{};
    x[i] = pair.x;
    y[i] = pair.y;
  }
}

// Bound by memory bandwidth. All six sums come from one read, and each block ends with six atomics.
__device__ void add_block_sums(const uint4* x, const uint4* y, std::uint64_t quads, Sums* totals) {
  __shared__ unsigned block_sums[sum_count];
  if (threadIdx.x < sum_count) block_sums[threadIdx.x] = 0;
  Sums sums;
  for (std::uint64_t first = (std::uint64_t{blockIdx.x} * block_threads * depth) + threadIdx.x; first < quads;
       first += get_grid_thread_count() * depth) {
    uint4 xs[depth];
    uint4 ys[depth];
#pragma unroll
    for (unsigned k = 0; k < depth; ++k) {
      const std::uint64_t index = first + (k * block_threads);
      xs[k] = index < quads ? __ldg(x + index) : uint4{};
      ys[k] = index < quads ? __ldg(y + index) : uint4{};
    }
#pragma unroll
    for (unsigned k = 0; k < depth; ++k) {
      sums = sums + Sums::from_pair(xs[k].x, ys[k].x) + Sums::from_pair(xs[k].y, ys[k].y) +
             Sums::from_pair(xs[k].z, ys[k].z) + Sums::from_pair(xs[k].w, ys[k].w);
    }
  }
  __syncthreads();
  // The compiler merges each of these across the warp.
#pragma unroll
  for (unsigned k = 0; k < sum_count; ++k) atomicAdd(block_sums + k, sums.values[k]);
  __syncthreads();
  if (threadIdx.x < sum_count) atomicAdd(&totals->values[threadIdx.x], block_sums[threadIdx.x]);
}

__global__ void __launch_bounds__(block_threads, blocks_per_sm)
    add_sums(const uint4* x, const uint4* y, std::uint64_t quads, Sums* totals) {
  add_block_sums(x, y, quads, totals);
}

__global__ void __launch_bounds__(block_threads, blocks_per_sm)
    reduce_to_host(const uint4* x, const uint4* y, std::uint64_t quads, FusedState* state, Sums* result) {
  add_block_sums(x, y, quads, &state->sums);
  if (threadIdx.x >= sum_count) return;
  constexpr unsigned lanes = (1U << sum_count) - 1;
  __threadfence();
  __syncwarp(lanes);
  const unsigned last = gridDim.x - 1;
  const unsigned ticket = threadIdx.x == 0 ? atomicInc(&state->finished_blocks, last) : 0;
  if (__shfl_sync(lanes, ticket, 0) != last) return;
  __threadfence();
  result->values[threadIdx.x] = atomicExch(&state->sums.values[threadIdx.x], 0);
}

struct LoadSums {
  const unsigned* x;
  const unsigned* y;

  __host__ __device__ Sums operator()(std::uint64_t index) const {
    return Sums::from_pair(x[index], y[index]);
  }
};

unsigned* as_words(const DeviceBuffer<uint4>& quads) { return reinterpret_cast<unsigned*>(quads.data()); }

}  // namespace

Pairs::Pairs(const Context& context, std::uint64_t count)
    : context_(context), count_(count), x_((count + 3) / 4), y_(x_.size()) {
  make_pairs<<<get_grid_stride_block_count(context, count), block_threads, 0, context.stream>>>(
      as_words(x_), as_words(y_), count, 4 * x_.size());
  check_launch("make_pairs");
}

void Pairs::add_to(Sums* totals) const {
  add_sums<<<get_grid_stride_block_count(context_, x_.size() / depth), block_threads, 0, context_.stream>>>(
      x_.data(), y_.data(), x_.size(), totals);
  check_launch("add_sums");
}

void Pairs::reduce_fused(FusedState* state, Sums* result) const {
  reduce_to_host<<<get_grid_stride_block_count(context_, x_.size() / depth), block_threads, 0,
                   context_.stream>>>(x_.data(), y_.data(), x_.size(), state, result);
  check_launch("reduce_to_host");
}

Sums Pairs::reduce_with_thrust() const {
  const thrust::counting_iterator<std::uint64_t> first(0);
  return thrust::transform_reduce(thrust::cuda::par.on(context_.stream), first, first + count_,
                                  LoadSums{as_words(x_), as_words(y_)}, Sums{}, cuda::std::plus<Sums>{});
}

}  // namespace atombench::overheads
