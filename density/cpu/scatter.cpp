// Scatter on the CPU: with atomics on one array of sums, and with one private copy per thread.
#include <array>
#include <atomic>
#include <bit>
#include <memory>
#include <numbers>

#include "density/strategy.hpp"
#include "harness/cpu/private_copies.hpp"
#include "harness/cpu/vectorized.hpp"
#include "harness/interrupt.hpp"

namespace atombench {
namespace {

// exp(-u²/2) in a form that compilers vectorize: a power of two times a Taylor series of the remainder.
template <class T>
inline T compute_gaussian(T u) {
  constexpr bool is_float = std::is_same_v<T, float>;
  using Bits = std::conditional_t<is_float, std::uint32_t, std::uint64_t>;
  constexpr int degree = is_float ? 6 : 12;
  constexpr T bias = std::numeric_limits<T>::max_exponent - 1;
  constexpr T rounder = static_cast<T>(is_float ? float_rounding_constant : double_rounding_constant) + bias;
  const T exponent = u * u * (std::numbers::log2e_v<T> / 2);
  const T clamped = exponent < bias ? exponent : bias;
  const T biased_exponent = rounder - clamped;
  const T remainder = ((rounder - biased_exponent) - clamped) * std::numbers::ln2_v<T>;
  T series = 1;
#pragma GCC unroll 12
  for (int k = degree; k > 0; --k) series = 1 + (series * (remainder * (T{1} / static_cast<T>(k))));
  return series *
         std::bit_cast<T>(std::bit_cast<Bits>(biased_exponent) << (std::numeric_limits<T>::digits - 1));
}

template <class T>
struct SampleKernel {
  T sample;
  T weight;
  T inverse_bandwidth;
};

template <class T>
inline void add_kernel_values(SampleKernel<T> kernel, const T* points, std::size_t count, T* sums) {
  for (std::size_t i = 0; i < count; ++i)
    sums[i] += kernel.weight * compute_gaussian((points[i] - kernel.sample) * kernel.inverse_bandwidth);
}

ATOMBENCH_VECTORIZED
void add_kernel(SampleKernel<float> kernel, const float* points, std::size_t count, float* sums) {
  add_kernel_values(kernel, points, count, sums);
}

ATOMBENCH_VECTORIZED
void add_kernel(SampleKernel<double> kernel, const double* points, std::size_t count, double* sums) {
  add_kernel_values(kernel, points, count, sums);
}

// Calls add(kernel, range of points) for each sample in `range`. Returns early on an interrupt.
template <class T, class Add>
void for_each_kernel(const DensityTask<T>& task, Input<T> input, IndexRange range, Add add) {
  const auto inverse_bandwidth = static_cast<T>(1 / task.bandwidth);
  for (std::size_t i = range.first; i < range.first + range.count && !is_interrupted(); ++i) {
    add(SampleKernel<T>{input.samples[i], input.get_weight(i), inverse_bandwidth},
        task.stencil(input.samples[i]));
  }
}

template <class T>
void add_kernel_atomically(SampleKernel<T> kernel, const T* points, IndexRange point_range, T* sums) {
  constexpr std::size_t block_size = 64;
  const std::size_t end = point_range.first + point_range.count;
  for (std::size_t first = point_range.first; first < end && !is_interrupted(); first += block_size) {
    const std::size_t count = std::min(block_size, end - first);
    std::array<T, block_size> terms{};
    add_kernel(kernel, points + first, count, terms.data());
    for (std::size_t i = 0; i < count; ++i) {
      std::atomic_ref(sums[first + i]).fetch_add(terms[i], std::memory_order_relaxed);
    }
  }
}

template <class T>
Launcher prepare_private_launcher(const DensityTask<T>& task) {
  const auto copies =
      std::make_shared<PrivateCopies<T>>(*task.context.thread_pool, task.point_spec.count,
                                         task.input.count * task.stencil.get_max_point_count());
  return {.launch = [=](IndexRange samples, LaunchBuffers buffers) {
    const Input<T> input = task.input.slice(samples.first, samples.count);
    copies->accumulate(input.count, [&](T* sums, IndexRange range) {
      for_each_kernel(task, input, range, [&](SampleKernel<T> kernel, IndexRange point_range) {
        add_kernel(kernel, task.points + point_range.first, point_range.count, sums + point_range.first);
      });
    });
    copies->merge(1, [&](std::size_t point, T sum) { static_cast<T*>(buffers.output)[point] += sum; });
  }};
}

}  // namespace

Launcher prepare_cpu_atomic_density(const AnyDensityTask& any_task) {
  return make_naive_launcher(
      any_task, [](const auto& task, auto input, auto /*inverse_bandwidth*/, auto* sums) {
        task.context.thread_pool->split({.count = input.count}, [&](int /*thread*/, IndexRange range) {
          for_each_kernel(task, input, range, [&](auto kernel, IndexRange point_range) {
            add_kernel_atomically(kernel, task.points, point_range, sums);
          });
        });
      });
}

Launcher prepare_cpu_private_density(const AnyDensityTask& any_task) {
  return std::visit([](const auto& task) { return prepare_private_launcher(task); }, any_task);
}

}  // namespace atombench
