#include "core/parameters.hpp"

#include <fmt/format.h>

namespace atombench {

std::string format_as(Addresses addresses) {
  return addresses.is_per_thread() ? "thread" : std::to_string(addresses.count);
}

std::string format_case_name(const Parameters& parameters) {
  std::string text{get_name(parameters.benchmark)};
  for_each_field(parameters, [&](std::string_view field, const auto& value) {
    if constexpr (requires { value.has_value(); }) {
      if (value) text += fmt::format(" {}={}", field, *value);
    }
  });
  return text;
}

}  // namespace atombench
