#include "report/formats/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <span>

namespace atombench {
namespace {

bool is_first_byte(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80; }

std::uint32_t decode_code_point(std::string_view character) {
  const std::uint32_t first_byte = static_cast<unsigned char>(character.front());
  std::uint32_t code_point = character.size() == 1 ? first_byte : first_byte & (0x7FU >> character.size());
  for (const char byte : character.substr(1))
    code_point = code_point << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  return code_point;
}

// C0, C1, and the line and paragraph separators.
bool is_control(std::uint32_t code_point) {
  return code_point < 0x20 || (code_point >= 0x7F && code_point < 0xA0) || code_point == 0x2028 ||
         code_point == 0x2029;
}

// Unicode's Bidi_Control property.
bool is_bidirectional_control(std::uint32_t code_point) {
  return code_point == 0x061C || code_point == 0x200E || code_point == 0x200F ||
         (code_point >= 0x202A && code_point <= 0x202E) || (code_point >= 0x2066 && code_point <= 0x2069);
}

}  // namespace

std::string make_printable(std::string_view text) {
  // Most cells are printable ASCII.
  if (std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; }))
    return std::string(text);
  using nlohmann::json;
  const auto valid =
      json::parse(json(text).dump(-1, ' ', false, json::error_handler_t::replace)).get<std::string>();
  std::string printable;
  for (const std::string_view character : split_characters(valid)) {
    const std::uint32_t code_point = decode_code_point(character);
    if (is_bidirectional_control(code_point)) {
      printable += fmt::format("\\u{:04X}", code_point);
    } else {
      printable += is_control(code_point) ? " " : character;
    }
  }
  return printable;
}

std::vector<std::string_view> split_characters(std::string_view text) {
  std::vector<std::string_view> characters;
  while (!text.empty()) {
    characters.emplace_back(text.begin(), std::ranges::find_if(text.substr(1), is_first_byte));
    text.remove_prefix(characters.back().size());
  }
  return characters;
}

std::size_t count_characters(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, is_first_byte));
}

std::string clip_text(std::string_view text, std::size_t max_length) {
  std::string printable = make_printable(text);
  if (count_characters(printable) <= max_length) return printable;
  const auto characters = split_characters(printable);
  return fmt::format("{}…{}", fmt::join(std::span(characters).first((max_length - 1) / 2), ""),
                     fmt::join(std::span(characters).last(max_length / 2), ""));
}

std::string wrap_text(std::string_view text, std::size_t max_length) {
  const std::string printable = make_printable(text);
  const auto characters = split_characters(printable);
  std::string lines;
  for (std::span remaining(characters); !remaining.empty();) {
    std::size_t length = std::min(remaining.size(), max_length);
    if (remaining.size() > max_length) {
      while (length > 0 && remaining[length] != " ") --length;
    }
    const bool breaks_at_space = length > 0 && length < remaining.size();
    if (length == 0) length = max_length;
    lines += fmt::format("{}\n", fmt::join(remaining.first(length), ""));
    remaining = remaining.subspan(breaks_at_space ? length + 1 : length);
  }
  return lines;
}

}  // namespace atombench
