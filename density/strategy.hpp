// The density strategies. Each has its own file, and one line in the registry below.
#pragma once

#include <variant>

#include "harness/samples.hpp"
#include "harness/strategy.hpp"
#include "library/density/policies.hpp"

// STRATEGY(device, name, fields of `Strategy` in cases.cpp), in the order in which they run. The strategy's
// file defines prepare_DEVICE_NAME_density().
// clang-format off
#define ATOMBENCH_FOR_EACH_DENSITY_STRATEGY(STRATEGY)                                                  \
  STRATEGY(gpu, direct, .kind = StrategyKind::naive, .method = Method::all_pairs, .has_atomics = false) \
  STRATEGY(gpu, scatter, .kind = StrategyKind::naive, .method = Method::scatter)                       \
  STRATEGY(gpu, tuned, .kind = StrategyKind::exact, .method = Method::all_pairs)                       \
  STRATEGY(gpu, fast, .kind = StrategyKind::exact, .method = Method::linear)                           \
  STRATEGY(cpu, atomic, .kind = StrategyKind::naive, .method = Method::scatter)                        \
  STRATEGY(cpu, private, .kind = StrategyKind::naive, .method = Method::scatter, .has_atomics = false) \
  STRATEGY(cpu, fast, .kind = StrategyKind::exact, .method = Method::linear, .has_atomics = false)
// clang-format on

namespace atombench {

// Maps a sample to the range of grid points within its cutoff radius.
class Stencil {
 public:
  template <class T>
  Stencil(DensityPoints<T> grid, double cutoff_radius)
      : lo_(grid.lo), cutoff_radius_(cutoff_radius), last_(static_cast<double>(grid.count - 1)) {
    // The lower bound on the width keeps the inverse finite when all points coincide.
    inverse_step_ = last_ / std::max(grid.hi - grid.lo, 0x1p-30 * cutoff_radius);
  }

  __host__ __device__ IndexRange operator()(double sample) const {
    const double distance = sample - lo_;
    if (last_ == 0) return {.count = fabs(distance) <= cutoff_radius_ ? 1U : 0U};
    const double first = fmax(ceil((distance - cutoff_radius_) * inverse_step_), 0.0);
    const double last = fmin(floor((distance + cutoff_radius_) * inverse_step_), last_);
    if (!(first <= last)) return {};
    return {.first = static_cast<unsigned>(first), .count = static_cast<unsigned>(last - first) + 1};
  }

  // An upper bound on the number of points of any sample.
  [[nodiscard]] std::uint64_t get_max_point_count() const {
    return static_cast<std::uint64_t>(fmin(2 * cutoff_radius_ * inverse_step_, last_)) + 1;
  }

 private:
  double lo_;
  double cutoff_radius_;
  double last_;
  double inverse_step_;
};

// A naive strategy's output is the unnormalized sums of weight × exp(-u²/2), in T. An exact strategy's output
// is the density, in double.
template <class T>
struct DensityTask {
  const Context& context;
  Input<T> input;
  double bandwidth;
  DensityPoints<T> point_spec;  // `listed` is null for an even grid
  const T* points;              // every point, rounded to T
  Stencil stencil;
  unsigned* status;

  [[nodiscard]] DensityInput<T> make_library_input(std::size_t sample_count) const {
    return {
        .samples = input.samples, .weights = input.weights, .count = sample_count, .bandwidth = bandwidth};
  }
};

using AnyDensityTask = std::variant<DensityTask<float>, DensityTask<double>>;

#define ATOMBENCH_DECLARE_STRATEGY(device, strategy, ...) \
  Launcher prepare_##device##_##strategy##_density(const AnyDensityTask& any_task);
ATOMBENCH_FOR_EACH_DENSITY_STRATEGY(ATOMBENCH_DECLARE_STRATEGY)
#undef ATOMBENCH_DECLARE_STRATEGY

// A naive strategy. Each launch calls accumulate(task, samples, 1 / bandwidth, sums).
template <class Accumulate>
Launcher make_naive_launcher(const AnyDensityTask& any_task, Accumulate accumulate) {
  return std::visit(
      [&]<class T>(const DensityTask<T>& task) -> Launcher {
        return {.launch = [=](IndexRange range, LaunchBuffers buffers) {
          accumulate(task, task.input.slice(range.first, range.count), static_cast<T>(1 / task.bandwidth),
                     static_cast<T*>(buffers.output));
        }};
      },
      any_task);
}

}  // namespace atombench
