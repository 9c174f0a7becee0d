// Splits delimited text into cells, by RFC 4180 with any line ending.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "io/samples/data_request.hpp"

namespace atombench {

enum class RowKind : std::uint8_t {
  cells,
  blank,    // only delimiters and spaces
  comment,  // has no cells
  unclosed_quote,
};

struct TextRow {
  RowKind kind = RowKind::blank;
  std::vector<std::string_view> cells;  // without quotes and surrounding spaces
  std::size_t byte_count = 0;           // including the line ending
  std::uint64_t line_count = 0;         // above 1 if a quoted cell contains line breaks

  // The cell count without trailing empty cells; at least 1.
  [[nodiscard]] std::size_t get_width() const {
    std::size_t width = cells.size();
    while (width > 1 && cells[width - 1].empty()) --width;
    return width;
  }
};

// Splits the first row of `text`, which must be followed by a NUL. Reuses the capacity of `row`.
void split_row(std::string_view text, Delimiter delimiter, TextRow& row);

std::runtime_error make_line_error(std::uint64_t line, std::string_view cause);

// Quotes a cell for a message: truncated, and with control characters escaped.
std::string quote_cell(std::string_view cell);

std::string to_lower_case(std::string_view text);

}  // namespace atombench
