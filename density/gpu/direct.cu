// The naive all-pairs sum of 2012, with one thread per point. Bound by the arithmetic of exp().
#include "density/strategy.hpp"
#include "harness/gpu/grid.cuh"

namespace atombench {
namespace {

template <class T>
__global__ void sum_all_pairs(Input<T> input, T inverse_bandwidth, const T* points, std::size_t point_count,
                              T* sums) {
  if (get_grid_thread_index() >= point_count) return;
  const T point = points[get_grid_thread_index()];
  T sum = 0;
  for (unsigned i = 0; i < static_cast<unsigned>(input.count); ++i) {
    const T u = (point - input.samples[i]) * inverse_bandwidth;
    sum += input.get_weight(i) * exp(T{-0.5} * u * u);
  }
  sums[get_grid_thread_index()] += sum;
}

}  // namespace

Launcher prepare_gpu_direct_density(const AnyDensityTask& any_task) {
  return make_naive_launcher(any_task, [](const auto& task, auto input, auto inverse_bandwidth, auto* sums) {
    const auto blocks = static_cast<unsigned>(divide_up(task.point_spec.count, block_threads));
    sum_all_pairs<<<blocks, block_threads, 0, task.context.stream>>>(input, inverse_bandwidth, task.points,
                                                                     task.point_spec.count, sums);
    check_launch("sum_all_pairs");
  });
}

}  // namespace atombench
