#include "core/device.hpp"

#include <fmt/format.h>

namespace atombench {

std::string format_as(Capability capability) {
  return fmt::format("{}.{}", capability.major, capability.minor);
}

}  // namespace atombench
