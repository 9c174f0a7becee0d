// The reference density: a compensated f64 sum over every sample.
#pragma once

#include <span>
#include <vector>

#include "density/strategy.hpp"

namespace atombench {

// Whether a strategy evaluates a grid at its points rounded to T, or at their positions in double.
enum class PointPrecision : std::uint8_t { rounded, exact };

template <class T>
struct DensityReference {
  // An even grid or seeded random points, rounded to T.
  static Array<T> make_points(const Context& context, const Parameters& parameters);

  // The sums of weight × exp(-u²/2) at `positions`.
  static std::vector<double> compute_sums(const Context& context, Input<T> input, double bandwidth,
                                          std::span<const double> positions);

  // The maximum error of an output for the first `sample_count` samples, relative to the maximum of the true
  // estimate; at most 1. It is evaluated at 64 seeded points, both ends and the output's peak. The true
  // maximum is taken over those points and a few samples' positions, so it is never overestimated.
  static double compute_sum_error(const DensityTask<T>& task, const T* sums, std::uint64_t sample_count);
  static double compute_density_error(const DensityTask<T>& task, const double* densities,
                                      std::uint64_t sample_count, PointPrecision precision);

  // The number of adds in a scatter of the first `sample_count` samples.
  static std::uint64_t count_scatter_adds(const DensityTask<T>& task, std::uint64_t sample_count);

  static double sum_output(const DensityTask<T>& task, const T* sums);
};

}  // namespace atombench
