#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <random>

namespace atombench::testing {

// Draws a log-uniform size in [min_size, max_size]. Half of the results are a power of two or adjacent to
// one.
inline std::size_t draw_size(std::mt19937_64& engine, std::size_t min_size, std::size_t max_size) {
  std::uniform_real_distribution<double> exponent(std::log2(min_size), std::log2(max_size) + 0.5);
  auto size = static_cast<std::size_t>(std::exp2(exponent(engine)));
  if (engine() % 2 == 0) size = std::bit_floor(size) + (engine() % 3) - 1;
  return std::clamp(size, min_size, max_size);
}

}  // namespace atombench::testing
