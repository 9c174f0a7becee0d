// Arithmetic with bit-identical results on the host and the device.
#pragma once

#include <cuda_runtime_api.h>

#include <cmath>
#include <cstdint>
#include <cstring>

#ifdef __CUDA_ARCH__
#define ATOMBENCH_OUT_OF_LINE __noinline__
#else
#define ATOMBENCH_OUT_OF_LINE
#endif

namespace atombench {

template <class To, class From>
__host__ __device__ inline To bit_cast_to(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

template <class Integer>
__host__ __device__ constexpr Integer divide_up(Integer dividend, std::uint64_t divisor) {
  return static_cast<Integer>((dividend + divisor - 1) / divisor);
}

// The smallest chunk size that splits `count` items into as few chunks as `max_size` does.
template <class Integer>
constexpr Integer compute_balanced_chunk_size(Integer count, std::uint64_t max_size) {
  return divide_up(count, divide_up(count, max_size));
}

// Adding one of these constants rounds a value to an integer, which is left in the low mantissa bits.
inline constexpr float float_rounding_constant = 0x1.8p23F;
inline constexpr double double_rounding_constant = 0x1.8p52;

// Element `index` of numpy.linspace: the product and the sum are rounded separately, without FMA.
__host__ __device__ inline double compute_linspace_point(double index, double step, double lo) {
#ifdef __CUDA_ARCH__
  return __dadd_rn(__dmul_rn(index, step), lo);
#else
  return (index * step) + lo;
#endif
}

// The exact rounding error of sum = a + b (Knuth's TwoSum).
__host__ __device__ inline double compute_rounding_error(double a, double b, double sum) {
  const double b_part = sum - a;
  return (a - (sum - b_part)) + (b - b_part);
}

// Compensated summation: the error is independent of the number of terms.
struct CompensatedSum {
  double sum = 0;
  double compensation = 0;

  __host__ __device__ void add(double term) {
    const double next = sum + term;
    compensation += compute_rounding_error(sum, term, next);
    sum = next;
  }

  __host__ __device__ void merge(CompensatedSum other) {
    add(other.sum);
    compensation += other.compensation;
  }

  // If `sum` is infinite, `compensation` is NaN and is ignored.
  [[nodiscard]] __host__ __device__ double value() const {
    return std::isfinite(compensation) ? sum + compensation : sum;
  }
};

}  // namespace atombench
