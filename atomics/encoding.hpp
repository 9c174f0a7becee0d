// Non-negative integers in the bit representation of each type. Every operand is such an integer, equal in
// all lanes of a vector, so one integer model verifies every type. A signed type is offset by half of its
// range, which preserves the order: 0 is encoded as its minimum.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

#include "atomics/operation_traits.hpp"
#include "atomics/type_traits.hpp"

namespace atombench::atomics {

class Encoding {
 public:
  struct Decoded {
    std::uint64_t value = 0;
    bool is_valid = true;  // false for a fraction, a negative float, or unequal lanes
  };

  // A row of `row_width` elements is treated as one vector.
  explicit Encoding(Type type, unsigned row_width = 1);

  [[nodiscard]] __host__ __device__ unsigned get_byte_count() const { return lane_count_ * lane_bytes_; }

  // Every integer from 0 to this value is represented exactly.
  [[nodiscard]] std::uint64_t get_max_value() const;

  // The byte that the counters are filled with before a launch, and the value that this gives each counter.
  [[nodiscard]] std::uint8_t get_fill_byte(InitialValue initial_value) const;
  [[nodiscard]] std::uint64_t get_fill_value(InitialValue initial_value) const;

  void encode(std::uint64_t value, std::byte* destination) const;

  [[nodiscard]] __host__ __device__ Decoded decode(const std::byte* source) const {
    const std::uint64_t bits = load_lane(source, 0);
    Decoded decoded = fraction_bits_ == 0 || bits == 0 ? Decoded{bits ^ sign_bit_} : decode_float(bits);
    for (unsigned k = 1; k < lane_count_; ++k)
      decoded.is_valid = decoded.is_valid && load_lane(source, k) == bits;
    return decoded;
  }

 private:
  [[nodiscard]] __host__ __device__ std::uint64_t get_exponent_bias() const {
    return (std::uint64_t{1} << ((8 * lane_bytes_) - fraction_bits_ - 2)) - 1;
  }

  [[nodiscard]] __host__ __device__ std::uint64_t load_lane(const std::byte* source, unsigned lane) const {
    std::uint64_t bits = 0;
    for (unsigned k = 0; k < lane_bytes_; ++k) {
      bits |= static_cast<std::uint64_t>(source[(lane * lane_bytes_) + k]) << (8 * k);
    }
    return bits;
  }

  [[nodiscard]] __host__ __device__ Decoded decode_float(std::uint64_t bits) const {
    // A value below 1 wraps around and a sign bit adds to the exponent, so the range test rejects both.
    const std::uint64_t exponent = (bits >> fraction_bits_) - get_exponent_bias();
    if (exponent > fraction_bits_ + 1) return {0, false};
    const std::uint64_t one = std::uint64_t{1} << fraction_bits_;
    const std::uint64_t doubled = 2 * (one | (bits & (one - 1)));
    const std::uint64_t shift = fraction_bits_ + 1 - exponent;
    return {doubled >> shift, doubled >> shift << shift == doubled};
  }

  unsigned lane_count_;
  unsigned lane_bytes_;
  unsigned fraction_bits_;  // 0 for an integer
  std::uint64_t sign_bit_;  // 0 unless the type is a signed integer
};

}  // namespace atombench::atomics
