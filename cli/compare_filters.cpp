#include "cli/compare_filters.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <ranges>
#include <set>

#include "core/containers.hpp"
#include "core/value.hpp"

namespace atombench {
namespace {

// Indexed like get_fields(Parameters).
using ValueSets = std::vector<std::set<Value>>;

std::string normalize_name(std::string_view text) {
  std::string normalized;
  for (const unsigned char character : text) {
    if (character != ' ' && character != '-') normalized += static_cast<char>(std::tolower(character));
  }
  return normalized;
}

ValueSets collect_parameter_values(std::span<const ResultSet> result_sets) {
  ValueSets values(get_parameter_names().size());
  for (const ResultSet& result_set : result_sets) {
    for (const CaseResult& case_result : result_set.case_results()) {
      const Fields fields = get_fields(case_result.parameters());
      for (std::size_t i = 0; i < fields.size(); ++i) values[i].insert(fields[i].value);
    }
  }
  return values;
}

std::optional<Value> find_value(const std::set<Value>& values, std::string_view option,
                                std::string_view text) {
  const std::string expanded =
      text.starts_with("2^") ? fmt::to_string(parse_count(option, text, 0, UINT64_MAX)) : std::string(text);
  const auto found = std::ranges::find(values, expanded, format_value);
  return found == values.end() ? std::nullopt : std::optional(*found);
}

Value parse_value(const ValueSets& available, std::size_t field_index, std::string_view option,
                  std::string_view text) {
  const std::set<Value>& values = available[field_index];
  if (const auto value = find_value(values, option, text)) return *value;
  const auto choices = to_vector(values | std::views::filter(is_set) | std::views::transform(format_value));
  throw UsageError(fmt::format("--{}: no case has {}={}. The values in these results are: {}", option,
                               get_parameter_names()[field_index], text,
                               choices.empty() ? "none" : fmt::to_string(fmt::join(choices, ", "))));
}

// Each element is NAME=VALUE, followed by any number of ",VALUE" and ",NAME=VALUE".
std::vector<std::string> get_conditions(const Arguments& arguments) {
  std::vector<std::string> conditions;
  if (arguments.has("where")) conditions = arguments.given.at("where");
  for (const Benchmark benchmark : arguments.get_choices<Benchmark>("benchmark")) {
    conditions.push_back(fmt::format("benchmark={}", benchmark));
  }
  return conditions;
}

std::size_t infer_field_index(const ValueSets& available, const std::vector<std::string_view>& items) {
  const std::vector<std::string_view> names = get_parameter_names();
  std::vector<std::string_view> matches;
  for (std::size_t i = 0; i < available.size(); ++i) {
    const auto is_available = [&](std::string_view item) {
      return find_value(available[i], "ratio", item).has_value();
    };
    if (std::ranges::all_of(items, is_available)) matches.push_back(names[i]);
  }
  if (matches.size() == 1) return parse_choice("ratio", matches.front(), names);
  throw UsageError(fmt::format(
      "--ratio: expected one parameter with the values {}, but these results have {}. Name it, as in "
      "type=f32/u32",
      fmt::join(items, ", "), matches.empty() ? "none" : join_names(matches)));
}

}  // namespace

std::vector<const ResultSet*> find_result_sets(std::span<const ResultSet> result_sets,
                                               const std::string& option, const std::string& text) {
  const std::string pattern = normalize_name(text);
  std::vector<const ResultSet*> exact_matches;
  std::vector<const ResultSet*> partial_matches;
  for (const ResultSet& result_set : result_sets) {
    const Result& result = result_set.result();
    const std::string name = normalize_name(result_set.name);
    if (name == pattern || result.label.transform(normalize_name) == pattern || result_set.path == text) {
      exact_matches.push_back(&result_set);
    }
    if (name.contains(pattern) || normalize_name(result.device.name).contains(pattern)) {
      partial_matches.push_back(&result_set);
    }
  }
  if (pattern.empty() || (exact_matches.empty() && partial_matches.empty())) {
    throw UsageError(fmt::format("--{}: no device matches '{}'. The devices are: {}", option, text,
                                 fmt::join(result_sets | std::views::transform(&ResultSet::name), ", ")));
  }
  return exact_matches.empty() ? partial_matches : exact_matches;
}

std::vector<std::string_view> get_parameter_names() {
  return to_vector(get_fields(Parameters{}) | std::views::transform(&Field::name));
}

CaseFilter parse_case_filter(const Arguments& arguments, std::span<const ResultSet> result_sets) {
  const std::vector<std::string> conditions = get_conditions(arguments);
  if (conditions.empty()) return [](const Parameters&) { return true; };
  const ValueSets available = collect_parameter_values(result_sets);
  std::map<std::size_t, std::set<Value>> selected;
  for (const std::string_view condition : conditions) {
    if (!condition.substr(0, condition.find(',')).contains('=')) {
      throw UsageError(fmt::format(
          "--where: expected NAME=VALUE,..., such as type=f32,f64,bins=200, but got '{}'", condition));
    }
    std::size_t field_index = 0;
    for (const auto part : std::views::split(condition, ',')) {
      std::string_view item(part.begin(), part.end());
      if (const std::size_t equals = item.find('='); equals != std::string_view::npos) {
        field_index = parse_choice("where", item.substr(0, equals), get_parameter_names());
        item.remove_prefix(equals + 1);
      }
      selected[field_index].insert(parse_value(available, field_index, "where", item));
    }
  }
  CaseFilter is_selected = [selected](const Parameters& parameters) {
    const Fields fields = get_fields(parameters);
    return std::ranges::all_of(
        selected, [&](const auto& entry) { return entry.second.contains(fields[entry.first].value); });
  };
  if (std::ranges::none_of(result_sets, [&](const ResultSet& result_set) {
        return std::ranges::any_of(result_set.case_results(), is_selected, &CaseResult::parameters);
      })) {
    throw UsageError(fmt::format("no case matches all of: {}", fmt::join(conditions, ", ")));
  }
  return is_selected;
}

RatioSpec parse_ratio_spec(std::string_view text, std::span<const ResultSet> result_sets) {
  const std::size_t equals = text.find('=');
  const std::string_view values = equals == std::string_view::npos ? text : text.substr(equals + 1);
  const std::size_t slash = values.find('/');
  if (std::ranges::count(values, '/') != 1) {
    throw UsageError(
        fmt::format("--ratio: expected [NAME=]VALUE,.../VALUE, such as seq_cst/relaxed, but got '{}'", text));
  }
  std::vector<std::string_view> items;
  for (const auto part : std::views::split(values.substr(0, slash), ','))
    items.emplace_back(part.begin(), part.end());
  if (items.empty()) items.emplace_back();
  items.push_back(values.substr(slash + 1));

  const ValueSets available = collect_parameter_values(result_sets);
  RatioSpec spec{.field_index = equals == std::string_view::npos
                                    ? infer_field_index(available, items)
                                    : parse_choice("ratio", text.substr(0, equals), get_parameter_names())};
  if (const std::string_view name = spec.get_parameter_name(); name == "benchmark" || name == "version") {
    throw UsageError(fmt::format("--ratio: cases that differ in {} measure different workloads", name));
  }
  spec.denominator = parse_value(available, spec.field_index, "ratio", items.back());
  items.pop_back();
  for (const std::string_view item : items)
    spec.numerators.insert(parse_value(available, spec.field_index, "ratio", item));
  if (spec.numerators.contains(spec.denominator)) {
    throw UsageError(fmt::format("--ratio: expected different values on the two sides, but got '{}'", text));
  }
  return spec;
}

}  // namespace atombench
