// The text form of enumerations. An enumeration opts in by declaring `constexpr std::string_view
// get_name(Enum)` beside it: a switch without a default, so that the compiler reports an enumerator that has
// no name. Its enumerators must have no explicit values.
#pragma once

#include <optional>
#include <string_view>
#include <type_traits>
#include <vector>

namespace atombench {

template <class Enum>
concept NamedEnum = std::is_enum_v<Enum> && requires(Enum value) { get_name(value); };

// Lets fmt print the enumerator's name.
template <NamedEnum Enum>
constexpr std::string_view format_as(Enum value) {
  return get_name(value);
}

template <NamedEnum Enum>
std::vector<Enum> get_enum_values() {
  std::vector<Enum> values;
  for (int i = 0; !get_name(static_cast<Enum>(i)).empty(); ++i) values.push_back(static_cast<Enum>(i));
  return values;
}

template <NamedEnum Enum>
std::vector<std::string_view> get_enum_names(const std::vector<Enum>& values = get_enum_values<Enum>()) {
  std::vector<std::string_view> names;
  names.reserve(values.size());
  for (const Enum value : values) names.push_back(get_name(value));
  return names;
}

template <NamedEnum Enum>
constexpr std::optional<Enum> parse_enum(std::string_view text) {
  for (int i = 0; !get_name(static_cast<Enum>(i)).empty(); ++i) {
    if (text == get_name(static_cast<Enum>(i))) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

}  // namespace atombench
