#include "report/document.hpp"

#include <fmt/format.h>

#include "normalize/metrics.hpp"
#include "normalize/run_conditions.hpp"

namespace atombench {
namespace {

struct LegendEntry {
  std::string_view symbol;
  std::string meaning;
};

LegendEntry get_legend_entry(Mark mark) {
  switch (mark) {
    case Mark::quoted: return {"†", "quoted, not measured by atombench"};
    case Mark::mixed: return {"‡", "ratio of a measured and a quoted figure, from different programs"};
    case Mark::inferred: return {"?", "depends on an inference"};
    case Mark::predicted: return {"≈", "predicted by the throughput model, not measured"};
    case Mark::noisy:
      return {"~", fmt::format("noisy: disturbed, or uncertain by over {:g}%", 100 * noisy_uncertainty)};
    case Mark::prefix: return {"*", "timed on a prefix of the input"};
    case Mark::wrong: return {"!", "incorrect output"};
    case Mark::limited_threads: return {"§", "run with too few threads to fill the GPU"};
    case Mark::exceeds_l2: return {"¶", "the counters exceed the L2"};
    case Mark::clock_deviation:
      return {"°", fmt::format("the measured clock is over {:g}% from the reported one",
                               100 * max_clock_deviation)};
    case Mark::older_code: return {"◊", "ran code compiled for an older architecture"};
  }
  return {};
}

void collect_marks(Marks& marks, const Table& table) {
  for (const Column& column : table.columns) {
    for (const Cell& cell : column.cells) marks.insert(cell.marks.begin(), cell.marks.end());
  }
}

}  // namespace

std::string format_cell(const Cell& cell, ColumnRole role) {
  std::string text = cell.text.empty() && role == ColumnRole::figure ? "–" : cell.text;
  for (const Mark mark : cell.marks) text += get_legend_entry(mark).symbol;
  return text;
}

std::string format_legend(const Marks& marks) {
  std::string text;
  for (const Mark mark : marks) {
    const auto [symbol, meaning] = get_legend_entry(mark);
    text += fmt::format("{}{} {}.", text.empty() ? "" : " ", symbol, meaning);
  }
  return text;
}

std::string format_legend(const Table& table) {
  Marks marks;
  collect_marks(marks, table);
  return format_legend(marks);
}

std::string format_legend(const Document& document) {
  Marks marks;
  for (const Block& block : document) {
    if (const auto* const table = std::get_if<Table>(&block)) collect_marks(marks, *table);
  }
  return format_legend(marks);
}

}  // namespace atombench
