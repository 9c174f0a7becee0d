#include "report/numbers.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>

namespace atombench {
namespace {

std::string format_significant(double value, int digits) {
  const double magnitude = std::abs(value);
  if (magnitude == 0) return "0";
  if (!std::isfinite(magnitude) || magnitude < 1e-4 || magnitude >= 1e9) return fmt::format("{:.2e}", value);
  if (magnitude >= std::pow(10, digits - 1)) {
    return fmt::format("{}{}", value < 0 ? "-" : "", fmt::group_digits(std::llround(magnitude)));
  }
  std::string text = fmt::format("{:#.{}g}", value, digits);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

}  // namespace

std::string format_number(Figure figure, double unit) {
  return figure ? format_significant(*figure / unit, 3) : "";
}

std::string format_count(std::uint64_t value) {
  constexpr std::uint64_t first_power = 1U << 16;
  if (value >= first_power && std::has_single_bit(value)) return fmt::format("2^{}", std::countr_zero(value));
  return fmt::to_string(fmt::group_digits(value));
}

std::string format_quantity(std::size_t amount, std::string_view noun) {
  return fmt::format("{} {}{}", fmt::group_digits(amount), noun, amount == 1 ? "" : "s");
}

std::string format_duration(Figure seconds) {
  if (!seconds) return {};
  double value = *seconds;
  for (const std::string_view unit : {"s", "ms", "µs"}) {
    if (std::abs(value) >= 1) return fmt::format("{} {}", format_significant(value, 4), unit);
    value *= kilo;
  }
  return fmt::format("{} ns", format_significant(value, 3));
}

std::string format_percent(Figure share) {
  if (!share) return {};
  const double value = 100 * *share;
  return fmt::format("{:.{}f}%", value, std::abs(value) < 9.95 ? 1 : 0);
}

std::string format_ratio(Figure ratio) {
  if (!ratio) return {};
  if (*ratio < 0.1 || *ratio >= 100) return format_significant(*ratio, 2) + "×";
  return fmt::format("{:.{}f}×", *ratio, *ratio < 2 ? 2 : 1);
}

std::string format_scientific(Figure figure) {
  if (!figure) return {};
  return *figure == 0 ? "0" : fmt::format("{:.1e}", *figure);
}

}  // namespace atombench
