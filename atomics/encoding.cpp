#include "atomics/encoding.hpp"

#include <bit>
#include <cstring>
#include <vector>

namespace atombench::atomics {

Encoding::Encoding(Type type, unsigned row_width)
    : lane_count_(row_width * get_type_traits(type).lane_count),
      lane_bytes_(get_type_traits(type).lane_bytes),
      fraction_bits_(get_type_traits(type).fraction_bits),
      sign_bit_(get_type_traits(type).is_signed_integer ? std::uint64_t{1} << ((8 * lane_bytes_) - 1) : 0) {}

std::uint64_t Encoding::get_max_value() const {
  if (fraction_bits_ > 0) return std::uint64_t{2} << fraction_bits_;
  return ~std::uint64_t{0} >> (64 - (8 * lane_bytes_));
}

std::uint8_t Encoding::get_fill_byte(InitialValue initial_value) const {
  if (sign_bit_ != 0) return initial_value == InitialValue::high ? 0x7F : 0x80;
  return initial_value == InitialValue::high ? 0xFF : 0;
}

std::uint64_t Encoding::get_fill_value(InitialValue initial_value) const {
  return decode(std::vector(get_byte_count(), std::byte{get_fill_byte(initial_value)}).data()).value;
}

void Encoding::encode(std::uint64_t value, std::byte* destination) const {
  std::uint64_t bits = value ^ sign_bit_;
  if (fraction_bits_ > 0 && value > 0) {
    const auto exponent = static_cast<unsigned>(std::bit_width(value) - 1);
    const std::uint64_t fraction = value - std::bit_floor(value);
    bits = (get_exponent_bias() + exponent) << fraction_bits_;
    if (fraction > 0) bits |= fraction << (fraction_bits_ - exponent);
  }
  for (unsigned k = 0; k < lane_count_; ++k) std::memcpy(destination + (k * lane_bytes_), &bits, lane_bytes_);
}

}  // namespace atombench::atomics
