// Each sample adds to the points within its cutoff radius, with global atomics. Bound by the L2's atomic
// units.
#include "density/strategy.hpp"
#include "harness/gpu/grid.cuh"

namespace atombench {
namespace {

template <class T>
__global__ void scatter_samples(Input<T> input, T inverse_bandwidth, Stencil stencil, const T* points,
                                T* sums) {
  for (std::uint64_t i = get_grid_thread_index(); i < input.count; i += get_grid_thread_count()) {
    const T sample = input.samples[i];
    const T weight = input.get_weight(i);
    const IndexRange point_range = stencil(sample);
    for (std::uint64_t point = point_range.first; point < point_range.first + point_range.count; ++point) {
      const T u = (points[point] - sample) * inverse_bandwidth;
      atomicAdd(sums + point, weight * exp(T{-0.5} * u * u));
    }
  }
}

}  // namespace

Launcher prepare_gpu_scatter_density(const AnyDensityTask& any_task) {
  return make_naive_launcher(any_task, [](const auto& task, auto input, auto inverse_bandwidth, auto* sums) {
    scatter_samples<<<get_grid_stride_block_count(task.context, input.count), block_threads, 0,
                      task.context.stream>>>(input, inverse_bandwidth, task.stencil, task.points, sums);
    check_launch("scatter_samples");
  });
}

}  // namespace atombench
