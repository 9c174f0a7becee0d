// Rounded figures for display. A missing figure gives empty text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace atombench {

using Figure = std::optional<double>;

inline constexpr double kilo = 1e3;
inline constexpr double mega = 1e6;
inline constexpr double giga = 1e9;

// figure / unit, to three significant digits or to an integer: "0.570", "34.2", "1,110".
std::string format_number(Figure figure, double unit = 1);

// "200", "614,400", "2^20"
std::string format_count(std::uint64_t value);

// "1 case", "2 cases"
std::string format_quantity(std::size_t amount, std::string_view noun);

// "12.34 µs"
std::string format_duration(Figure seconds);

// "0.3%", "97%"
std::string format_percent(Figure share);

// "0.98×", "4.3×", "472×"
std::string format_ratio(Figure ratio);

// "3.1e-07"
std::string format_scientific(Figure figure);

}  // namespace atombench
