// Where the figures of a document's tables come from.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "normalize/bogogflops.hpp"
#include "report/tables/cross_gpu.hpp"
#include "report/tables/tables.hpp"

namespace atombench {
namespace {

using Names = std::vector<std::string_view>;

bool uses_bogogflops(const Column& column) {
  return column.head.heading == "BogoGFLOPS" || column.head.unit.ends_with("/BGF");
}

// The most common kind of clock comes last, and needs no list of GPUs.
std::string describe_clocks(const std::map<ClockKind, Names>& names_by_clock) {
  const ClockKind most_common = std::ranges::max_element(names_by_clock, {}, [](const auto& entry) {
                                  return entry.second.size();
                                })->first;
  std::string text = "BGF is BogoGFLOPS, 2 × GHz × cores, at ";
  for (const auto& [kind, names] : names_by_clock) {
    if (kind != most_common) text += fmt::format("the {} clock for {}; ", kind, fmt::join(names, ", "));
  }
  return text + fmt::format("{}the {} clock.", names_by_clock.size() > 1 ? "otherwise " : "", most_common);
}

}  // namespace

void add_provenance(Document& document, std::span<const ResultSet> result_sets, Sources sources) {
  std::set<std::string> shown_names;
  bool is_normalized = false;
  for (const Block& block : document) {
    const auto* const table = std::get_if<Table>(&block);
    if (table == nullptr) continue;
    shown_names.insert(table->result_sets.begin(), table->result_sets.end());
    is_normalized |= std::ranges::any_of(table->columns, uses_bogogflops);
  }
  std::map<ClockKind, Names> names_by_clock;
  std::map<std::string, Names> names_by_source;
  std::map<std::string, Names> names_by_caveat;
  for (const ResultSet& result_set : result_sets) {
    if (!shown_names.contains(result_set.name)) continue;
    const Result& result = result_set.result();
    if (is_normalized && result.device.clock_kind && compute_bogogflops(result.device))
      names_by_clock[*result.device.clock_kind].emplace_back(result_set.name);
    if (result.origin == Origin::quoted)
      names_by_source[result.source.value_or("")].emplace_back(result_set.name);
    if (const std::string text = format_caveats(result_set); !text.empty())
      names_by_caveat[text].emplace_back(result_set.name);
  }
  std::vector<std::string> sentences;
  if (!names_by_clock.empty()) sentences.push_back(describe_clocks(names_by_clock));
  for (const auto& [caveat, names] : names_by_caveat)
    sentences.push_back(fmt::format("On {}: {}", fmt::join(names, ", "), caveat));
  if (sources == Sources::listed) {
    for (const auto& [source, names] : names_by_source)
      sentences.push_back(fmt::format("Quoted for {}: {}.", fmt::join(names, ", "), source));
  }
  if (sentences.empty()) return;
  // A single table keeps its provenance when it is pasted or floats to another page.
  const std::string text = fmt::to_string(fmt::join(sentences, " "));
  if (auto* const table = document.size() == 1 ? std::get_if<Table>(document.data()) : nullptr) {
    table->notes.push_back(text);
  } else {
    document.emplace_back(Paragraph{text});
  }
}

}  // namespace atombench
