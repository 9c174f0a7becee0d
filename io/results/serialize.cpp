// Writes a result from the for_each_field lists.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "io/results/result_format.hpp"

namespace atombench {
namespace {

using Json = nlohmann::json;

template <class T>
std::string format_json(const T& value);

// Each set field as `"name":value`. JSON has no infinity or NaN, so such a value is omitted.
template <class T>
std::vector<std::string> format_members(const T& object) {
  std::vector<std::string> texts;
  for_each_field(object, [&]<class Member>(std::string_view field, const Member& member) {
    if constexpr (std::is_same_v<Member, std::optional<double>>) {
      if (!std::isfinite(member.value_or(0))) return;
    }
    if (is_required<Member> || member != Member{}) {
      texts.push_back(fmt::format("\"{}\":{}", field, format_json(member)));
    }
  });
  return texts;
}

template <class T>
std::string format_json(const T& value) {
  if constexpr (std::is_same_v<T, std::vector<double>>) {
    return fmt::format("[{:.7g}]", fmt::join(value, ","));
  } else if constexpr (is_list<T>) {
    std::vector<std::string> items;
    items.reserve(value.size());
    for (const auto& item : value) items.push_back(format_json(item));
    constexpr std::string_view line_break = HasFields<typename T::value_type> ? "\n" : "";
    return fmt::format("[{0}{1}{0}]", line_break, fmt::join(items, fmt::format(",{}", line_break)));
  } else if constexpr (HasFields<T>) {
    return fmt::format("{{{}}}", fmt::join(format_members(value), ","));
  } else {
    const Value scalar = to_value(value);
    const auto* const text = std::get_if<std::string>(&scalar);
    return text ? Json(*text).dump(-1, ' ', false, Json::error_handler_t::replace) : format_value(scalar);
  }
}

std::string format_file(const Result& result) {
  return fmt::format("{{\"format\":{},\n{}}}\n", result_format, fmt::join(format_members(result), ",\n"));
}

// Replaces a record that the reader would reject with a failed one, so that the other records are kept.
Record sanitize_record(Record record, Origin origin) {
  if (record.outcome == Outcome::failed || record.outcome == Outcome::skipped) record.seconds.clear();
  try {
    parse_result(
        format_file({.origin = origin, .source = "-", .device = {.name = "-"}, .records = {record}}));
    return record;
  } catch (const FormatError& error) {
    const std::string_view cause = error.what();
    return {.parameters = record.parameters,
            .outcome = Outcome::failed,
            .note = fmt::format("invalid measurement: {}", cause.substr(cause.find('.') + 1))};
  }
}

}  // namespace

std::string serialize_result(const Result& result) {
  Result checked = result;
  for (Record& record : checked.records) record = sanitize_record(record, result.origin);
  std::string text = format_file(checked);
  parse_result(text);
  return text;
}

}  // namespace atombench
