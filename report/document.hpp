// A format-independent report. Its text is unescaped: each format escapes what it must.
#pragma once

#include <algorithm>
#include <cstdint>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "core/enum_names.hpp"

namespace atombench {

// A qualification of a figure or of a run. Each has a symbol, which the legend explains.
enum class Mark : std::uint8_t {
  quoted,
  mixed,
  inferred,
  predicted,
  noisy,
  prefix,
  wrong,
  limited_threads,
  exceeds_l2,
  clock_deviation,
  older_code,
};

constexpr std::string_view get_name(Mark mark) {
  switch (mark) {
    case Mark::quoted: return "quoted";
    case Mark::mixed: return "mixed";
    case Mark::inferred: return "inferred";
    case Mark::predicted: return "predicted";
    case Mark::noisy: return "noisy";
    case Mark::prefix: return "prefix";
    case Mark::wrong: return "wrong";
    case Mark::limited_threads: return "limited-threads";
    case Mark::exceeds_l2: return "exceeds-l2";
    case Mark::clock_deviation: return "clock-deviation";
    case Mark::older_code: return "older-code";
  }
  return {};
}
using Marks = std::set<Mark>;

struct Cell {
  std::string text;  // an empty figure is shown as a dash
  Marks marks;
};

// Key columns identify the row, and are repeated when a wide table is split.
enum class ColumnRole : std::uint8_t { figure, word, key };

// Adjacent columns with equal headings share one.
struct ColumnHeader {
  std::string heading;
  std::string unit;
  ColumnRole role = ColumnRole::figure;
};

struct Column {
  ColumnHeader head;
  std::vector<Cell> cells;
};

struct Table {
  std::string title;
  std::vector<Column> columns;
  std::vector<std::string> notes;
  std::set<std::string> result_sets;  // the names of those whose figures it shows or divides by

  [[nodiscard]] std::size_t row_count() const { return columns.empty() ? 0 : columns.front().cells.size(); }

  // Appends a column of make_cell(item), which returns a Cell or its text. If every cell is empty, appends
  // nothing and returns false.
  template <class Items, class MakeCell>
  bool add(ColumnHeader head, const Items& items, MakeCell make_cell) {
    Column column{.head = std::move(head)};
    for (const auto& item : items) column.cells.push_back(Cell{make_cell(item)});
    if (std::ranges::all_of(column.cells, &std::string::empty, &Cell::text)) return false;
    columns.push_back(std::move(column));
    return true;
  }
};

struct Heading {
  std::string text;
};

struct Paragraph {
  std::string text;
};

struct Verbatim {
  std::vector<std::string> lines;
};

using Block = std::variant<Heading, Paragraph, Verbatim, Table>;
using Document = std::vector<Block>;

// The text, or a dash for a missing figure, followed by the symbols of its marks.
std::string format_cell(const Cell& cell, ColumnRole role = ColumnRole::word);

// The symbol and meaning of each mark in use. Empty if there are none.
std::string format_legend(const Marks& marks);
std::string format_legend(const Table& table);
std::string format_legend(const Document& document);

}  // namespace atombench
