// The first rows of a text file under one delimiter, divided into title, header and data.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "io/samples/text_row.hpp"

namespace atombench {

struct TableRow : TextRow {
  std::uint64_t line = 0;
  std::string_view text;
  std::vector<double> numbers;  // of the cells that are numbers; NaN for a --missing cell
};

struct TextTable {
  Delimiter delimiter = Delimiter::none;
  std::vector<TableRow> rows;  // neither blank nor comments
  std::size_t width = 1;       // the most frequent width of a row with a number
  std::optional<TableRow> header;
  std::size_t title_count = 0;
  std::size_t data_begin = 0;  // an index into `rows`

  [[nodiscard]] std::span<const TableRow> get_data() const { return std::span(rows).subspan(data_begin); }
};

// `text` is the beginning of the file, followed by a NUL.
TextTable parse_table(std::string_view text, Delimiter delimiter, const DataRequest& request);

// Throws if the row that was inferred to be the header could be data, or the reverse.
void check_inferred_header(const TextTable& table, std::size_t sample_column);

// The name that --column, or else --weights, gives; empty if columns are selected by position or not at all.
std::optional<std::string_view> get_requested_name(const DataRequest& request);

// The indices of the cells that equal `name`, or else of those that equal it in another letter case.
std::vector<std::size_t> find_named_cells(const TextRow& row, std::string_view name);

bool is_numeric_column(std::span<const TableRow> rows, std::size_t column);

}  // namespace atombench
