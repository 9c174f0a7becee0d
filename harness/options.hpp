// Command-line options as plain data, so that a benchmark can declare and read its own.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/enum_names.hpp"

namespace atombench {

// An invalid command line: exit status 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct OptionSpec {
  std::string name;
  std::string placeholder;  // of the value, in the help text; empty for a flag
  std::string help;
  std::optional<std::string> default_value;
};

using OptionSpecs = std::vector<OptionSpec>;

// "a, b, c"
std::string join_names(std::span<const std::string_view> names);

template <NamedEnum Enum>
std::string join_names(const std::vector<Enum>& values = get_enum_values<Enum>()) {
  return join_names(get_enum_names(values));
}

// The parse functions throw UsageError with the option, the expected values and the actual text.

// Accepts 4096 or 2^12.
std::uint64_t parse_count(std::string_view option, std::string_view text, std::uint64_t min,
                          std::uint64_t max);

// Accepts only finite numbers.
double parse_number(std::string_view option, std::string_view text);

// Returns the index of `text` in `choices`.
std::size_t parse_choice(std::string_view option, std::string_view text,
                         std::span<const std::string_view> choices);

// One run's result file can hold this many cases, with the maximum number of measurements each.
inline constexpr std::size_t max_case_count = 10'000;

// Throws UsageError if the product of the option lists' lengths exceeds max_case_count. An empty list counts
// as 1.
void check_case_count(std::initializer_list<std::size_t> list_sizes);

// A parsed command line.
struct Arguments {
  std::map<std::string, std::vector<std::string>> given;  // each option's values, in command-line order
  std::map<std::string, std::string> defaults;
  std::vector<std::string> operands;

  [[nodiscard]] bool has(const std::string& option) const { return given.contains(option); }

  // The last value given, or else the default.
  [[nodiscard]] std::optional<std::string> get_text(const std::string& option) const;

  // Every value given, or else the default, split at commas and without duplicates.
  [[nodiscard]] std::vector<std::string> get_list(const std::string& option) const;

  [[nodiscard]] std::vector<std::uint64_t> get_counts(const std::string& option, std::uint64_t min,
                                                      std::uint64_t max) const;

  // Requires that the option was given or has a default.
  template <NamedEnum Enum>
  [[nodiscard]] Enum get_choice(const std::string& option,
                                const std::vector<Enum>& allowed = get_enum_values<Enum>()) const {
    return allowed[parse_choice(option, get_text(option).value(), get_enum_names(allowed))];
  }

  template <NamedEnum Enum>
  [[nodiscard]] std::vector<Enum> get_choices(
      const std::string& option, const std::vector<Enum>& allowed = get_enum_values<Enum>()) const {
    std::vector<Enum> values;
    for (const std::string& item : get_list(option)) {
      values.push_back(allowed[parse_choice(option, item, get_enum_names(allowed))]);
    }
    return values;
  }
};

}  // namespace atombench
