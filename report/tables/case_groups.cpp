#include "report/tables/case_groups.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <tuple>

#include "core/containers.hpp"
#include "core/workloads.hpp"

namespace atombench {
namespace {

constexpr auto default_key_labels =
    std::to_array<KeyLabel>({{"distribution", "input"}, {"nominal_seconds", "kernel"}});

auto make_group_key(const Parameters& parameters, const BenchmarkTables& tables) {
  return std::tuple(parameters.benchmark, parameters.version, parameters.study, parameters.probe,
                    parameters.measure, get_quantity(parameters), tables.group_by(parameters),
                    tables.is_separate(parameters));
}

// The strategies of a workload stay adjacent, in the order that they ran. One address per thread follows
// every count.
auto make_row_key(const Parameters& parameters, const BenchmarkTables& tables) {
  Parameters workload = with_strategy(parameters, std::nullopt);
  if (workload.addresses == Addresses::per_thread())
    workload.addresses = {std::numeric_limits<std::uint64_t>::max()};
  return std::pair(tables.sort_by(parameters), workload);
}

bool is_default_parameter(const Field& field, Benchmark benchmark) {
  static const Fields defaults = get_fields(Parameters{.measure = Measure::throughput,
                                                       .ordering = Ordering::relaxed,
                                                       .returned = Returned::unused,
                                                       .weighted = false,
                                                       .lo = 0,
                                                       .hi = 1,
                                                       .transfer = Transfer::excluded});
  if (field.name == "version") return field.value == to_value(get_workload_version(benchmark));
  return !is_set(field.value) || field.name == "benchmark" || std::ranges::contains(defaults, field);
}

// These keep the version of the quoted 2012 results.
bool is_classic_case(Parameters parameters) {
  parameters.offset.reset();
  return parameters == make_classic_histogram(parameters.bins.value_or(0)) ||
         parameters == make_classic_density(parameters.type.value_or(Type::f32));
}

KeyLabel find_key_label(std::string_view parameter, std::span<const KeyLabel> overrides) {
  for (const auto labels : {overrides, std::span<const KeyLabel>(default_key_labels)}) {
    const auto found = std::ranges::find(labels, parameter, &KeyLabel::parameter);
    if (found != labels.end()) return *found;
  }
  return {parameter, parameter};
}

}  // namespace

std::string format_parameter(const Field& field) {
  if (const auto* const integer = std::get_if<std::uint64_t>(&field.value)) return format_count(*integer);
  const auto* const real = std::get_if<double>(&field.value);
  if (real == nullptr) return format_value(field.value);
  return field.name == "nominal_seconds" ? format_duration(*real) : fmt::format("{:.7g}", *real);
}

std::vector<Cases> group_parameters(std::span<const Parameters> cases, const TableRegistry& registry) {
  using Rows = std::multimap<decltype(make_row_key({}, {})), const Parameters*>;
  std::map<decltype(make_group_key({}, {})), Rows> groups;
  std::set<Parameters> seen;
  for (const Parameters& parameters : cases) {
    if (!seen.insert(parameters).second) continue;
    const BenchmarkTables& tables = get_tables(registry, parameters.benchmark);
    groups[make_group_key(parameters, tables)].emplace(make_row_key(parameters, tables), &parameters);
  }
  std::vector<Cases> sorted_groups;
  for (const auto& [group_key, rows] : groups) {
    Cases& group = sorted_groups.emplace_back();
    for (const auto& [row_key, parameters] : rows) group.push_back(*parameters);
  }
  return sorted_groups;
}

std::vector<Cases> group_cases(std::span<const ResultSet> result_sets, const TableRegistry& registry) {
  Cases cases;
  for (const ResultSet& result_set : result_sets)
    append_range(cases, get_parameters(result_set.case_results()));
  return group_parameters(cases, registry);
}

CaseResults get_case_results(const ResultSet& result_set, const Cases& cases) {
  CaseResults case_results;
  for (const Parameters& parameters : cases) {
    if (const CaseResult* case_result = result_set.find(parameters)) case_results.push_back(*case_result);
  }
  return case_results;
}

Cases get_parameters(const CaseResults& case_results) {
  return to_vector(case_results | std::views::transform(&CaseResult::parameters));
}

std::vector<std::size_t> find_varying_fields(const Cases& cases) {
  if (cases.empty()) return {};
  const Fields first = get_fields(cases.front());
  std::set<std::size_t> varying;
  for (const Parameters& parameters : cases) {
    const Fields fields = get_fields(parameters);
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (fields[i].value != first[i].value) varying.insert(i);
    }
  }
  return to_vector(varying);
}

Table make_case_table(std::string_view title, const Cases& cases, std::span<const KeyLabel> key_labels) {
  Table table{.title = std::string(title)};
  if (cases.empty()) return table;
  const auto rows = to_vector(cases | std::views::transform(get_fields<Parameters>));
  const std::vector<std::size_t> varying = find_varying_fields(cases);
  std::vector<std::string> constants;
  for (std::size_t i = 0; i < rows.front().size(); ++i) {
    const Field& first = rows.front()[i];
    const KeyLabel label = find_key_label(first.name, key_labels);
    if (std::ranges::contains(varying, i)) {
      table.add({std::string(label.heading), "", ColumnRole::key}, rows, [&](const Fields& row) {
        return is_set(row[i].value) ? format_parameter(row[i]) : std::string(label.unset_text);
      });
    } else if (!is_default_parameter(first, cases.front().benchmark) && first.name != "study" &&
               first.name != "measure") {
      constants.push_back(fmt::format("{}={}", first.name, format_parameter(first)));
    }
    if (!label.unset_note.empty() &&
        std::ranges::any_of(rows, [&](const Fields& row) { return !is_set(row[i].value); }))
      table.notes.emplace_back(label.unset_note);
  }
  if (!constants.empty()) table.title += fmt::format(" ({})", fmt::join(constants, " "));
  return table;
}

std::string get_group_title(const Parameters& parameters, const TableRegistry& registry) {
  if (const auto get_title = get_tables(registry, parameters.benchmark).get_title)
    return std::string(get_title(parameters));
  std::string title = fmt::to_string(parameters.benchmark);
  title.front() = static_cast<char>(std::toupper(title.front()));
  if (parameters.study) title += fmt::format(", {}", *parameters.study);
  if (get_quantity(parameters) == Quantity::latency) title += fmt::format(", {}", parameters.measure.value());
  return title;
}

std::string format_short_case_name(const Parameters& parameters) {
  std::string text{get_name(parameters.benchmark)};
  for (const Field& field : get_fields(parameters)) {
    if (field.name == "version" && is_classic_case(parameters)) continue;
    if (!is_default_parameter(field, parameters.benchmark))
      text += fmt::format(" {}={}", field.name, format_parameter(field));
  }
  return text;
}

Parameters with_strategy(Parameters parameters, std::optional<std::string> strategy) {
  parameters.strategy = std::move(strategy);
  return parameters;
}

}  // namespace atombench
