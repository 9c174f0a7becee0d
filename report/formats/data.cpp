#include "report/formats/data.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/containers.hpp"
#include "report/formats/text.hpp"

namespace atombench {
namespace {

// A spreadsheet evaluates text that starts like a formula, unless an apostrophe comes first.
std::string format_csv_cell(const Value& value) {
  const auto* const string = std::get_if<std::string>(&value);
  if (string == nullptr) return format_value(value);
  std::string text = make_printable(*string);
  const std::size_t start = text.find_first_not_of(' ');
  if (start != std::string::npos && start == text.find_first_of("=+-@")) text.insert(0, 1, '\'');
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char byte : text) quoted.append(byte == '"' ? 2 : 1, byte);
  return quoted + '"';
}

// The output is ASCII, so invalid UTF-8 is replaced and bidirectional control characters are escaped.
std::string format_json_value(const Value& value) {
  const auto* const real = std::get_if<double>(&value);
  if (!is_set(value) || (real != nullptr && !std::isfinite(*real))) return "null";
  const auto* const string = std::get_if<std::string>(&value);
  if (string == nullptr) return format_value(value);
  return nlohmann::json(*string).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

}  // namespace

DataWriter::DataWriter(Format format, const Fields& header) : format_(format) {
  if (format_ == Format::json) return;
  for (const Field& field : header) text_ += fmt::format("{},", field.name);
  text_.back() = '\n';
}

void DataWriter::add(const Fields& row) {
  const bool is_json = format_ == Format::json;
  if (is_json) text_ += text_.empty() ? "[\n{" : ",\n{";
  for (const auto& [name, value] : row) {
    text_ += is_json ? fmt::format("\"{}\":{}", name, format_json_value(value)) : format_csv_cell(value);
    text_ += ',';
  }
  text_.back() = is_json ? '}' : '\n';
}

std::string DataWriter::finish() && {
  if (format_ == Format::json) text_ += text_.empty() ? "[]\n" : "\n]\n";
  return std::move(text_);
}

Fields get_case_fields(const CaseResult& case_result, const RunConditions& conditions) {
  const Result& result = *case_result.result;
  const Record& record = *case_result.record;
  // A case that chooses its own event count reports the events that were timed.
  Parameters parameters = record.parameters;
  if (!parameters.events) parameters.events = record.timed_events;

  Fields row{{"device", result.device.name}, {"origin", to_value(result.origin)}};
  append_range(row, get_fields(parameters));
  append_range(row, get_fields(case_result.metrics));
  row.push_back({"verified", record.outcome == Outcome::verified});
  append_range(row, get_fields(record));
  append_range(row, Fields{{"samples", to_value<std::uint64_t>(record.seconds.size())},
                           {"disturbed_samples", to_value<std::uint64_t>(record.disturbed_seconds.size())},
                           {"disturbances", fmt::to_string(fmt::join(record.disturbances, " "))},
                           {"device_clock_mhz", to_value(result.device.clock_mhz)},
                           {"clock_kind", to_value(result.device.clock_kind)},
                           {"core_source", to_value(result.device.core_source)},
                           {"threads", to_value(result.device.threads)},
                           {"from_ptx", to_value(result.build.from_ptx)},
                           {"clock_deviation", conditions.deviating_clock_mhz.has_value()},
                           {"older_code", conditions.older_code.has_value()},
                           {"partial", result.partial},
                           {"label", to_value(result.label)},
                           {"date", to_value(result.date)},
                           {"source", to_value(result.source)}});
  return row;
}

Fields get_case_header() {
  const Result result;
  const Record record;
  return get_case_fields({.result = &result, .record = &record}, {});
}

std::string format_case_rows(std::span<const Result> results, Format format,
                             std::optional<Benchmark> excluded) {
  DataWriter writer(format, get_case_header());
  for (const Result& result : results) {
    const RunConditions conditions = derive_run_conditions(result);
    for (const CaseResult& case_result : derive_case_results(result)) {
      if (case_result.parameters().benchmark != excluded)
        writer.add(get_case_fields(case_result, conditions));
    }
  }
  return std::move(writer).finish();
}

}  // namespace atombench
