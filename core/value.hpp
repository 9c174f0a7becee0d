// A type-erased scalar field, for code that iterates with for_each_field.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "core/result.hpp"

namespace atombench {

using Value = std::variant<std::monostate, bool, std::uint64_t, double, std::string>;

struct Field {
  std::string_view name;
  Value value;

  bool operator==(const Field&) const = default;
};

using Fields = std::vector<Field>;

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <class T>
inline constexpr bool is_list = false;
template <class T>
inline constexpr bool is_list<std::vector<T>> = true;

struct IgnoreField {
  void operator()(std::string_view /*name*/, const auto& /*value*/) const {}
};

template <class T>
concept HasFields = requires(T& object) { for_each_field(object, IgnoreField{}); };

template <class T>
Value to_value(const T& value) {
  if constexpr (is_optional<T>) {
    return value ? to_value(*value) : Value{};
  } else if constexpr (std::is_same_v<T, Addresses>) {
    return value.is_per_thread() ? Value{format_as(value)} : Value{value.count};
  } else if constexpr (NamedEnum<T> || std::is_same_v<T, Capability>) {
    return std::string(format_as(value));
  } else if constexpr (std::is_same_v<T, int>) {
    return static_cast<std::uint64_t>(value);
  } else {
    return value;
  }
}

// The scalar fields of an object, set or not, in declaration order. Lists and nested objects are omitted.
template <HasFields T>
Fields get_fields(const T& object) {
  Fields fields;
  for_each_field(object, [&]<class Member>(std::string_view name, const Member& member) {
    if constexpr (!is_list<Member> && !HasFields<Member>) fields.push_back({name, to_value(member)});
  });
  return fields;
}

inline bool is_set(const Value& value) { return !std::holds_alternative<std::monostate>(value); }

// Unrounded, and empty if the value is not set.
std::string format_value(const Value& value);

}  // namespace atombench
