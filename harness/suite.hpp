#pragma once

#include <cstdint>

#include "core/enum_names.hpp"

namespace atombench {

enum class Suite : std::uint8_t { quick, standard, full };

constexpr std::string_view get_name(Suite suite) {
  switch (suite) {
    case Suite::quick: return "quick";
    case Suite::standard: return "standard";
    case Suite::full: return "full";
  }
  return {};
}

// Whether `suite` contains the cases of `subset`.
constexpr bool includes(Suite suite, Suite subset) {
  return suite == subset || suite == Suite::full || subset == Suite::quick;
}

}  // namespace atombench
