// The all-pairs density estimate: evaluates every sample at every point.
#include <limits>

#include "library/binning/kernels/input.cuh"
#include "library/density/gaussian.cuh"
#include "library/density/input_statistics.cuh"
#include "library/density/pair_plan.hpp"

namespace atombench {
namespace tuned {
namespace {

template <class T>
struct AllPairsParameters {
  Input<T> input;
  const T* points;
  unsigned point_count;
  unsigned point_threads;
  Gaussian<T> gaussian;
  double* estimate;
  bool is_sole_writer;  // no other block or launch contributes to these points
  unsigned* status;
  const InputStatistics* statistics;
  double kernel_height;
};

// A tile of samples staged in shared memory.
template <class T, bool weighted>
struct SampleTile {
  static constexpr unsigned vector_width = 4;
  // With the weights and the lookup table, a block stays below the 48 KiB limit on static shared memory.
  static constexpr unsigned tile_bytes = 8192;
  static constexpr unsigned size = tile_bytes / sizeof(T);
  Vector<T, vector_width> samples[size / vector_width];
  Vector<T, vector_width> weights[weighted ? size / vector_width : 1];

  // Pads with infinite samples, which contribute zero. The loads precede the barrier so that all are in
  // flight.
  __device__ void load(const Input<T>& input, double weight_scale) {
    constexpr unsigned items_per_thread = size / pair_threads;
    T thread_samples[items_per_thread];
    T thread_weights[items_per_thread];
#pragma unroll
    for (unsigned k = 0; k < items_per_thread; ++k) {
      const unsigned i = (k * pair_threads) + threadIdx.x;
      thread_samples[k] = i < input.count ? input.samples[i] : std::numeric_limits<T>::infinity();
      thread_weights[k] = weighted && i < input.count ? input.weights[i] : 0;
    }
    __syncthreads();
#pragma unroll
    for (unsigned k = 0; k < items_per_thread; ++k) {
      const unsigned i = (k * pair_threads) + threadIdx.x;
      samples[i / vector_width].items[i % vector_width] = thread_samples[k];
      if constexpr (weighted)
        weights[i / vector_width].items[i % vector_width] = static_cast<T>(thread_weights[k] * weight_scale);
    }
    __syncthreads();
  }
};

// Accumulates vectors `first`, `first + stride`, ... of `tile` into `totals`. Partial sums in T are limited
// to max_run_iterations, because their rounding error grows with their length.
template <class T, bool weighted>
__device__ void accumulate_tile(const SampleTile<T, weighted>& tile, unsigned first, unsigned stride,
                                unsigned iteration_count, const Gaussian<T>& gaussian,
                                const T (&points)[points_per_thread], double (&totals)[points_per_thread]) {
  constexpr unsigned vector_width = SampleTile<T, weighted>::vector_width;
  constexpr unsigned max_run_iterations = (std::is_same_v<T, float> ? 128 : 1024) / vector_width;
  for (unsigned vector = first; iteration_count > 0;) {
    const unsigned run_iterations = min(iteration_count, max_run_iterations);
    iteration_count -= run_iterations;
    T sums[points_per_thread] = {};
#pragma unroll 1  // an unrolled loop would exceed the L0 instruction cache
    for (unsigned iteration = 0; iteration < run_iterations; ++iteration, vector += stride) {
      const Vector<T, vector_width> samples = tile.samples[vector];
      const Vector<T, vector_width> weights =
          weighted ? tile.weights[vector] : Vector<T, vector_width>{{1, 1, 1, 1}};
#pragma unroll
      for (unsigned pair = 0; pair < vector_width * points_per_thread; ++pair) {
        const unsigned j = pair / points_per_thread;
        const unsigned k = pair % points_per_thread;
        sums[k] = gaussian.add(sums[k], points[k] - samples.items[j], weights.items[j], pair);
      }
    }
#pragma unroll
    for (unsigned k = 0; k < points_per_thread; ++k) totals[k] += sums[k];
  }
}

// Reduces `total` over the threads that have the same point. The result is valid on the first of them.
__device__ double reduce_across_groups(double total, unsigned point_threads) {
  __shared__ double partial_sums[pair_threads];
  __syncthreads();
  partial_sums[threadIdx.x] = total;
  __syncthreads();
  if (threadIdx.x < point_threads) {
    for (unsigned i = threadIdx.x + point_threads; i < pair_threads; i += point_threads)
      total += partial_sums[i];
  }
  return total;
}

// The occupancy target, which sets the register limit. Tuned on sm_90.
template <class T, bool weighted>
constexpr int min_blocks_per_sm = weighted && std::is_same_v<T, float> ? 3 : 2;

// Bound by FMA and special function unit throughput (see gaussian.cuh). blockIdx.x selects a range of points,
// and blockIdx.y a range of samples.
template <class T, bool weighted>
__global__ void __launch_bounds__(pair_threads, min_blocks_per_sm<T, weighted>)
    accumulate_pairs(AllPairsParameters<T> parameters) {
  using Tile = SampleTile<T, weighted>;
  __shared__ Tile tile;
  __shared__ double table[Gaussian<T>::table_size];
  parameters.gaussian.initialize_table(table);

  const unsigned group_count = pair_threads / parameters.point_threads;
  const unsigned first_point = (blockIdx.x * parameters.point_threads * points_per_thread) +
                               (threadIdx.x & (parameters.point_threads - 1));
  T points[points_per_thread];
  bool are_finite = true;
#pragma unroll
  for (unsigned k = 0; k < points_per_thread; ++k) {
    const unsigned index = first_point + (k * parameters.point_threads);
    points[k] = index < parameters.point_count ? parameters.points[index] : 0;
    are_finite = are_finite && isfinite(points[k]);
  }
  if (!are_finite) atomicOr(parameters.status, density_status::bad_point);

  // Weights are scaled to at most 1, so that float sums neither overflow nor underflow.
  const double max_weight = weighted ? parameters.statistics->get_max_weight() : 1;
  constexpr unsigned split_granularity = 8;  // samples; a multiple of the 32-byte memory sector
  const std::size_t samples_per_block =
      divide_up(static_cast<unsigned>(parameters.input.count), split_granularity * gridDim.y) *
      split_granularity;
  const std::size_t end = min(samples_per_block * (blockIdx.y + 1), parameters.input.count);
  double totals[points_per_thread] = {};
  for (std::size_t first = samples_per_block * blockIdx.y; first < end; first += Tile::size) {
    const auto count = static_cast<unsigned>(min(end - first, std::size_t{Tile::size}));
    const unsigned iteration_count =
        (count + (Tile::vector_width * group_count) - 1) / (Tile::vector_width * group_count);
    tile.load(parameters.input.get_subrange(first, count), 1 / max_weight);
    accumulate_tile(tile, threadIdx.x / parameters.point_threads, group_count, iteration_count,
                    parameters.gaussian, points, totals);
  }

  const Normalizer normalize(parameters.statistics, parameters.kernel_height, parameters.status);
#pragma unroll
  for (unsigned k = 0; k < points_per_thread; ++k) {
    const unsigned index = first_point + (k * parameters.point_threads);
    const double total =
        group_count > 1 ? reduce_across_groups(totals[k], parameters.point_threads) : totals[k];
    if (threadIdx.x >= parameters.point_threads || index >= parameters.point_count) continue;
    if (parameters.is_sole_writer) {
      parameters.estimate[index] = normalize(total * max_weight);
    } else {
      atomicAdd(parameters.estimate + index, normalize(total * max_weight));
    }
  }
}

template <class T>
cudaError_t get_pairs_per_sm(std::size_t& pair_count) {
  pair_count = float_pairs_per_sm;
  if constexpr (std::is_same_v<T, double>) {
    int device = 0;
    int ratio = 0;
    ATOMBENCH_TRY(cudaGetDevice(&device));
    ATOMBENCH_TRY(cudaDeviceGetAttribute(&ratio, cudaDevAttrSingleToDoublePrecisionPerfRatio, device));
    pair_count = compute_double_pairs_per_sm(ratio);
  }
  return cudaSuccess;
}

template <class T>
cudaError_t dispatch_all_pairs(void* scratch, std::size_t& scratch_bytes, DensityInput<T> input,
                               const T* points, std::size_t point_count, double* estimate, unsigned* status,
                               cudaStream_t stream) {
  if (refusal(input) != nullptr) return cudaErrorInvalidValue;
  if (scratch == nullptr) {
    scratch_bytes = statistics_bytes;
    return cudaSuccess;
  }
  if (scratch_bytes < statistics_bytes || input.samples == nullptr || status == nullptr)
    return cudaErrorInvalidValue;
  if (point_count > 0 && (points == nullptr || estimate == nullptr)) return cudaErrorInvalidValue;

  DeviceLimits device;
  std::size_t pairs_per_sm = 0;
  InputStatistics* statistics = nullptr;
  const Input<T> samples = make_binning_input(input);
  ATOMBENCH_TRY(get_device_limits(device));
  ATOMBENCH_TRY(get_pairs_per_sm<T>(pairs_per_sm));
  ATOMBENCH_TRY(compute_input_statistics(scratch, samples, device, statistics, status, stream));
  if (point_count == 0) return cudaSuccess;

  const PairPlan plan = plan_pairs(input.count, point_count, device.sm_count, pairs_per_sm);
  const bool is_sole_writer = plan.split_count == 1 && plan.samples_per_launch == input.count;
  if (!is_sole_writer) ATOMBENCH_TRY(cudaMemsetAsync(estimate, 0, point_count * sizeof(double), stream));
  const auto kernel = input.weights == nullptr ? accumulate_pairs<T, false> : accumulate_pairs<T, true>;
  for (std::size_t first_point = 0; first_point < point_count; first_point += plan.points_per_launch) {
    const auto count = static_cast<unsigned>(std::min(plan.points_per_launch, point_count - first_point));
    const dim3 grid(divide_up(count, std::size_t{plan.point_threads} * points_per_thread), plan.split_count);
    for (std::size_t first = 0; first < input.count; first += plan.samples_per_launch) {
      ATOMBENCH_TRY(launch_kernel(
          kernel, {grid, pair_threads, stream},
          {.input = samples.get_subrange(first, std::min(plan.samples_per_launch, input.count - first)),
           .points = points + first_point,
           .point_count = count,
           .point_threads = plan.point_threads,
           .gaussian = Gaussian<T>(input.bandwidth),
           .estimate = estimate + first_point,
           .is_sole_writer = is_sole_writer,
           .status = status,
           .statistics = statistics,
           .kernel_height = compute_kernel_height(input.bandwidth) / Gaussian<T>::peak}));
    }
  }
  return cudaSuccess;
}

}  // namespace
}  // namespace tuned

cudaError_t density(void* scratch, std::size_t& scratch_bytes, DensityInput<float> input, const float* points,
                    std::size_t point_count, double* estimate, unsigned* status, cudaStream_t stream) {
  return tuned::dispatch_all_pairs(scratch, scratch_bytes, input, points, point_count, estimate, status,
                                   stream);
}

cudaError_t density(void* scratch, std::size_t& scratch_bytes, DensityInput<double> input,
                    const double* points, std::size_t point_count, double* estimate, unsigned* status,
                    cudaStream_t stream) {
  return tuned::dispatch_all_pairs(scratch, scratch_bytes, input, points, point_count, estimate, status,
                                   stream);
}

}  // namespace atombench
