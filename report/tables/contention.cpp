#include "report/tables/contention.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace atombench {
namespace {

struct AddKind {
  Space space;
  Type type;
};

struct PatternColumn {
  std::string_view heading;
  std::string_view unit;  // the heading's second line
  Addresses addresses;
  Layout layout;
  bool (*applies_to)(Space) = [](Space) { return true; };
};

constexpr PatternColumn one_address{"one", "address", {1}, Layout::packed};
constexpr PatternColumn classic_bins{"200", "bins", {classic::bins}, Layout::random};
// Shared memory is too small for 2^20 addresses.
constexpr PatternColumn small_random{"random", "4,096", {4096}, Layout::random, [](Space space) {
                                       return space == Space::shared || space == Space::cluster;
                                     }};
constexpr PatternColumn large_random{"random", "2^20", {1U << 20}, Layout::random};
constexpr PatternColumn thread_addresses{"address", "per thread", Addresses::per_thread(), Layout::packed};
// On a CPU, packed addresses share cache lines.
constexpr PatternColumn thread_lines{"cache line", "per thread", Addresses::per_thread(), Layout::line,
                                     [](Space space) { return space == Space::host; }};
constexpr std::array pattern_columns{one_address,  classic_bins,     small_random,
                                     large_random, thread_addresses, thread_lines};

const CaseResult* find_add(const ResultSet& result_set, AddKind kind, const PatternColumn& column) {
  if (!column.applies_to(kind.space)) return nullptr;
  return result_set.find(
      make_atomics_parameters(Op::add, kind.type, kind.space, column.addresses, column.layout));
}

std::vector<AddKind> find_add_kinds(const ResultSet& result_set) {
  std::vector<AddKind> kinds;
  for (const Space space : get_enum_values<Space>()) {
    for (const Type type : get_enum_values<Type>()) {
      const auto has_run = [&](const PatternColumn& column) {
        const CaseResult* const case_result = find_add(result_set, {space, type}, column);
        return case_result != nullptr && case_result->record->outcome != Outcome::skipped;
      };
      if (has_run(one_address) && std::ranges::count_if(pattern_columns, has_run) > 1)
        kinds.push_back({space, type});
    }
  }
  return kinds;
}

}  // namespace

void add_contention(Document& document, const ResultSet& result_set) {
  const std::vector<AddKind> rows = find_add_kinds(result_set);
  if (rows.empty()) return;
  Table table{.title = "Same address against independent addresses: atomic adds, G/s"};
  table.add({"space", "", ColumnRole::key}, rows, [](AddKind row) { return fmt::to_string(row.space); });
  table.add({"type", "", ColumnRole::key}, rows, [](AddKind row) { return fmt::to_string(row.type); });
  for (const PatternColumn& column : pattern_columns) {
    table.add({std::string(column.heading), std::string(column.unit)}, rows,
              [&](AddKind row) { return make_speed_cell(find_add(result_set, row, column)); });
  }
  const auto add_ratio = [&](std::string unit, const PatternColumn& column) {
    table.add({"÷ one address", std::move(unit)}, rows, [&](AddKind row) {
      return make_ratio_cell(find_add(result_set, row, column), find_add(result_set, row, one_address));
    });
  };
  add_ratio("200 bins", classic_bins);
  add_ratio("per thread", thread_addresses);
  add_ratio("cache line", thread_lines);
  table.add({"built as", "", ColumnRole::word}, rows, [&](AddKind row) {
    return format_value(to_value(find_add(result_set, row, one_address)->record->implementation));
  });
  if (std::ranges::contains(rows, Space::shared, &AddKind::space))
    table.notes.emplace_back("In shared memory, each block has its own addresses.");
  document.emplace_back(std::move(table));
}

}  // namespace atombench
