#include "core/value.hpp"

#include <fmt/format.h>

namespace atombench {

std::string format_value(const Value& value) {
  return std::visit(
      []<class T>(const T& held) {
        if constexpr (std::is_same_v<T, std::monostate>) {
          return std::string();
        } else {
          return fmt::format("{}", held);
        }
      },
      value);
}

}  // namespace atombench
