#include "io/samples/text_row.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace atombench {
namespace {

std::string_view trim_spaces(const char* begin, const char* end) {
  while (begin != end && *begin == ' ') ++begin;
  while (begin != end && end[-1] == ' ') --end;
  return {begin, end};
}

// The first of the characters in `stops` at or after `cursor`, or `end`.
const char* find_first_of(const char* cursor, const char* end, const char* stops) {
  cursor += std::strcspn(cursor, stops);
  while (cursor != end && *cursor == '\0') cursor += 1 + std::strcspn(cursor + 1, stops);
  return cursor;
}

// Appends the cell whose opening quote is at `begin`. Returns the cell's end, or null if the quote is
// unclosed.
const char* append_quoted_cell(const char* begin, const char* end, const char* stops, TextRow& row) {
  const char* close = find_first_of(begin + 1, end, "\"");
  while (close != end && close[1] == '"') close = find_first_of(close + 2, end, "\"");
  if (close == end) return nullptr;
  const char* const cell_end = find_first_of(close + 1, end, stops);
  const bool is_fully_quoted = trim_spaces(close + 1, cell_end).empty();
  // A stray quote that pairs with one on a later line would consume the rows in between.
  if (!is_fully_quoted && std::string_view(begin, close).find_first_of("\r\n") != std::string_view::npos) {
    return nullptr;
  }
  row.line_count += std::count(begin, close, '\n');
  row.cells.push_back(is_fully_quoted ? trim_spaces(begin + 1, close) : trim_spaces(begin, cell_end));
  return cell_end;
}

// A spreadsheet's error value is a cell, although it starts with '#'.
bool starts_comment(std::string_view text) {
  constexpr std::array error_values{"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"};
  return text.starts_with('#') &&
         std::ranges::none_of(error_values, [&](const char* value) { return text.starts_with(value); });
}

}  // namespace

void split_row(std::string_view text, Delimiter delimiter, TextRow& row) {
  const std::array stops{'\n', '\r', get_character(delimiter), delimiter == Delimiter::space ? '\t' : '\0',
                         '\0'};
  const char padding = delimiter == Delimiter::tab ? ' ' : '\t';
  const char* const end = text.data() + text.size();
  const char* cursor = text.data();
  row.kind = RowKind::blank;
  row.cells.clear();
  row.line_count = 1;
  for (;; ++cursor) {
    while (*cursor == ' ' || *cursor == padding) ++cursor;
    const char* const begin = cursor;
    if (row.cells.empty() && starts_comment({begin, end})) {
      row.kind = RowKind::comment;
      cursor = find_first_of(begin, end, "\n\r");
      break;
    }
    if (*begin == '"') {
      cursor = append_quoted_cell(begin, end, stops.data(), row);
      if (cursor == nullptr) {
        row.kind = RowKind::unclosed_quote;
        return;
      }
    } else {
      cursor = find_first_of(begin, end, stops.data());
      row.cells.push_back(trim_spaces(begin, cursor));
    }
    if (cursor != begin) row.kind = RowKind::cells;
    if (cursor == end || *cursor == '\n' || *cursor == '\r') break;
  }
  if (cursor != end) cursor += cursor[0] == '\r' && cursor[1] == '\n' ? 2 : 1;
  row.byte_count = cursor - text.data();
}

std::runtime_error make_line_error(std::uint64_t line, std::string_view cause) {
  return std::runtime_error(fmt::format("line {}: {}", line, cause));
}

std::string quote_cell(std::string_view cell) {
  constexpr std::size_t max_length = 60;
  return fmt::format("{:?}{}", cell.substr(0, max_length), cell.size() > max_length ? "..." : "");
}

std::string to_lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

}  // namespace atombench
