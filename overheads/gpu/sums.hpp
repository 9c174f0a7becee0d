// The six sums over (x, y) pairs that a linear regression needs. They are wrapping integers, so that one lost
// add fails verification at any size.
#pragma once

#include <array>
#include <cstdint>

#include "harness/case.hpp"
#include "harness/gpu/handles.hpp"
#include "harness/random.hpp"

namespace atombench::overheads {

inline constexpr unsigned sum_count = 6;

struct Sums {
  std::array<unsigned, sum_count> values{};

  __host__ __device__ static Sums from_pair(unsigned x, unsigned y) {
    return {{x, y, x * x, y * y, x * y, x > y ? x - y : y - x}};
  }

  __host__ __device__ Sums operator+(Sums other) const {
    for (unsigned k = 0; k < sum_count; ++k) other.values[k] += values[k];
    return other;
  }

  bool operator==(const Sums&) const = default;
};

struct Pair {
  unsigned x;
  unsigned y;
};

__host__ __device__ inline Pair generate_pair(std::uint64_t index) {
  const std::uint64_t bits = get_random_bits(Seed::samples, index);
  return {static_cast<unsigned>(bits), static_cast<unsigned>(bits >> 32)};
}

// The fused kernel's state in device memory. It must be zero before a launch, and is zero again after it.
struct FusedState {
  Sums sums;
  unsigned finished_blocks;
};

// The pairs in device memory, as two arrays.
class Pairs {
 public:
  Pairs(const Context& context, std::uint64_t count);

  // Adds the sums to `totals`, in device memory.
  void add_to(Sums* totals) const;

  // The same kernel, whose last block also writes the sums to `result` in host memory.
  void reduce_fused(FusedState* state, Sums* result) const;

  [[nodiscard]] Sums reduce_with_thrust() const;

 private:
  const Context& context_;
  std::uint64_t count_;
  DeviceBuffer<uint4> x_;  // zero-padded to a multiple of four
  DeviceBuffer<uint4> y_;
};

}  // namespace atombench::overheads
