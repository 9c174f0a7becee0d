// Gaussian kernel density estimates in one dimension. `bandwidth` is the kernel's standard deviation.
// `weights` may be null, and is normalized by its sum. The error is at most 1e-5 (float) or 1e-11 (double)
// times the maximum of the exact estimate.
//
// Call once with `scratch` null to query `scratch_bytes`, then again with that much device memory. All other
// pointers are device pointers, aligned only to their type. The work is enqueued on `stream` of the current
// device. A call neither synchronizes nor allocates, so it can be captured in a graph. It overwrites
// `estimate` and `status`.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>

#include "atombench/limits.hpp"

namespace atombench {

// Bit flags in `*status` for errors detected on the device. `estimate` is valid only if `*status` is zero.
namespace density_status {
inline constexpr unsigned bad_sample = 1;  // NaN or infinite
inline constexpr unsigned bad_weight = 2;  // negative, NaN or infinite
inline constexpr unsigned bad_total = 4;   // the sum of the weights is outside [2^-900, 2^900]
inline constexpr unsigned bad_point = 8;   // NaN, infinite, or outside [DensityPoints::lo, DensityPoints::hi]
}  // namespace density_status

template <class T>
struct DensityInput {
  const T* samples = nullptr;
  const T* weights = nullptr;
  std::size_t count = 0;  // at least 1
  double bandwidth = 0;   // from 2^-120 to 2^120 (float), or from 2^-960 to 2^960 (double)
};

// Evaluates every (sample, point) pair: O(input.count × point_count).
cudaError_t density(void* scratch, std::size_t& scratch_bytes, DensityInput<float> input, const float* points,
                    std::size_t point_count, double* estimate, unsigned* status,
                    cudaStream_t stream = nullptr);
cudaError_t density(void* scratch, std::size_t& scratch_bytes, DensityInput<double> input,
                    const double* points, std::size_t point_count, double* estimate, unsigned* status,
                    cudaStream_t stream = nullptr);

// Evaluation points: numpy.linspace(lo, hi, count) if `listed` is null, otherwise listed[0..count), which
// must all be in [lo, hi].
template <class T>
struct DensityPoints {
  double lo = 0;
  double hi = 1;
  std::size_t count = 1;  // 1 to 2^30
  const T* listed = nullptr;
};

// Runs in O(input.count + points.count). Requires `limits.scratch_bytes` of at least 64 KiB.
cudaError_t fast_density(void* scratch, std::size_t& scratch_bytes, DensityInput<float> input,
                         DensityPoints<float> points, double* estimate, unsigned* status,
                         cudaStream_t stream = nullptr, Limits limits = {});
cudaError_t fast_density(void* scratch, std::size_t& scratch_bytes, DensityInput<double> input,
                         DensityPoints<double> points, double* estimate, unsigned* status,
                         cudaStream_t stream = nullptr, Limits limits = {});

// Returns the reason why density (first overload) or fast_density (second overload) rejects the arguments
// with cudaErrorInvalidValue, or null if they are valid.
template <class T>
const char* refusal(DensityInput<T> input);
template <class T>
const char* refusal(DensityInput<T> input, DensityPoints<T> points);

}  // namespace atombench
