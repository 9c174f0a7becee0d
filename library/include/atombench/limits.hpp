#pragma once

#include <cstddef>

namespace atombench {

// Upper bounds on the memory that a call uses. A lower limit can reduce speed, never accuracy.
struct Limits {
  std::size_t scratch_bytes = std::size_t{1000} << 20;  // larger values are clamped to this default
  std::size_t shared_bytes = ~std::size_t{0};           // per block; smaller values are raised to 48 KiB
};

}  // namespace atombench
