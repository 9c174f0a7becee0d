// Untimed loops that run on the device under test, so that inputs and checks are written once for both kinds.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "harness/array.hpp"
#include "harness/cpu/thread_pool.hpp"
#include "harness/gpu/grid.cuh"
#include "harness/interrupt.hpp"

namespace atombench {

// Calls run(part) for consecutive parts of [0, count), and waits for each, so that a signal takes effect
// between them.
template <class Run>
void for_each_chunk(const Context& context, std::uint64_t count, std::uint64_t chunk_size, Run run) {
  for (std::uint64_t first = 0; first < count; first += chunk_size) {
    if (first > 0 && is_gpu(context)) ATOMBENCH_CUDA(cudaStreamSynchronize(context.stream));
    throw_if_interrupted();
    run(IndexRange{.first = first, .count = std::min(chunk_size, count - first)});
  }
}

// The number of loop iterations, of up to about 50 f64 operations each, that take a few milliseconds on a GPU
// and a few tens on a CPU.
inline std::uint64_t get_chunk_size(const Device& device) {
  if (device.kind == DeviceKind::cpu) return (std::uint64_t{1} << 20) * device.threads.value();
  return (std::uint64_t{1} << 22) * device.sms.value() / device.fp64_ratio.value();
}

template <class T, class Generate>
__global__ void tabulate_values(T* values, IndexRange range, Generate generate) {
  for (std::uint64_t i = get_grid_thread_index(); i < range.count; i += get_grid_thread_count()) {
    values[range.first + i] = generate(range.first + i);
  }
}

// values[i] = generate(i)
template <class T, class Generate>
void tabulate(const Context& context, T* values, std::uint64_t count, Generate generate) {
  for_each_chunk(context, count, get_chunk_size(context.device), [&](IndexRange range) {
    if (is_gpu(context)) {
      tabulate_values<<<get_grid_stride_block_count(context, range.count), block_threads, 0,
                        context.stream>>>(values, range, generate);
      check_launch("tabulate_values");
    } else {
      context.thread_pool->split(range, [&](int /*thread*/, IndexRange part) {
        for (std::uint64_t i = part.first; i < part.first + part.count; ++i) values[i] = generate(i);
      });
    }
  });
}

template <class Total, class Accumulate>
__global__ void reduce_range(Total* totals, IndexRange range, Accumulate accumulate) {
  Total& slot = totals[(blockIdx.y * get_grid_thread_count()) + get_grid_thread_index()];
  Total total = slot;
  for (std::uint64_t i = get_grid_thread_index(); i < range.count; i += get_grid_thread_count()) {
    accumulate(total, blockIdx.y, range.first + i);
  }
  slot = total;
}

// Computes one total per row by calling accumulate(total, row, i) for every i below `count`. A Total is
// zero-initialized, and has merge(other).
template <class Total, class Accumulate>
std::vector<Total> reduce_rows(const Context& context, unsigned rows, std::uint64_t count,
                               Accumulate accumulate) {
  constexpr unsigned max_blocks = 512;
  const unsigned blocks = std::min(std::max(1U, max_blocks / rows),
                                   is_gpu(context) ? get_grid_stride_block_count(context, count) : 1);
  const std::size_t slots = is_gpu(context) ? blocks * block_threads : context.thread_pool->size();
  const Array<Total> parts(context, rows * slots);
  parts.clear();
  for_each_chunk(context, count, std::max<std::uint64_t>(1, get_chunk_size(context.device) / rows),
                 [&](IndexRange range) {
                   if (is_gpu(context)) {
                     reduce_range<<<dim3(blocks, rows), block_threads, 0, context.stream>>>(
                         parts.data(), range, accumulate);
                     check_launch("reduce_range");
                     return;
                   }
                   context.thread_pool->split(range, [&](int thread, IndexRange part) {
                     for (unsigned row = 0; row < rows; ++row) {
                       Total total = parts.data()[(row * slots) + thread];
                       for (std::uint64_t i = part.first; i < part.first + part.count; ++i)
                         accumulate(total, row, i);
                       parts.data()[(row * slots) + thread] = total;
                     }
                   });
                 });
  std::vector<Total> totals(rows);
  const std::vector<Total> all = parts.to_host();
  for (std::size_t i = 0; i < all.size(); ++i) totals[i / slots].merge(all[i]);
  return totals;
}

template <class T>
struct LoadAsDouble {
  const T* values;

  __host__ __device__ double operator()(std::uint64_t index) const { return values[index]; }
};

// The maximum and its index. NaN compares greater than any number.
struct ArgMax {
  double value = 0;
  std::uint64_t index = 0;

  __host__ __device__ void merge(ArgMax other) {
    if (other.value > value || std::isnan(other.value)) *this = other;
  }
};

template <class Generate>
struct AccumulateArgMax {
  Generate generate;

  __host__ __device__ void operator()(ArgMax& total, unsigned /*row*/, std::uint64_t i) const {
    total.merge({.value = static_cast<double>(generate(i)), .index = i});
  }
};

// The maximum of zero and every generate(i).
template <class Generate>
ArgMax find_max(const Context& context, std::uint64_t count, Generate generate) {
  return reduce_rows<ArgMax>(context, 1, count, AccumulateArgMax<Generate>{generate}).front();
}

}  // namespace atombench
