#include "report/tables/cells.hpp"

#include <fmt/format.h>

#include <map>

#include "normalize/run_conditions.hpp"

namespace atombench {
namespace {

std::string_view get_note_prefix(Outcome outcome) {
  switch (outcome) {
    case Outcome::verified: return "Note";
    case Outcome::failed: return "FAILED";
    case Outcome::wrong: return "Wrong";
    case Outcome::skipped: return "Skipped";
    case Outcome::unchecked: return "Inferred";
  }
  return {};
}

// " bins=256 events=2^28"
std::string format_fields(const Parameters& parameters, std::span<const std::size_t> field_indices) {
  const Fields fields = get_fields(parameters);
  std::string text;
  for (const std::size_t i : field_indices) {
    if (is_set(fields[i].value)) text += fmt::format(" {}={}", fields[i].name, format_parameter(fields[i]));
  }
  return text;
}

}  // namespace

Marks get_marks(const CaseResult& case_result) {
  const Metrics& metrics = case_result.metrics;
  const Record& record = *case_result.record;
  Marks marks;
  if (case_result.is_quoted()) marks.insert(Mark::quoted);
  if (case_result.is_quoted() && record.note) marks.insert(Mark::inferred);
  if (metrics.noisy) marks.insert(Mark::noisy);
  // A quoted run with another event count is no prefix: its note states the difference.
  if (metrics.prefix && !case_result.is_quoted()) marks.insert(Mark::prefix);
  if (record.outcome == Outcome::wrong) marks.insert(Mark::wrong);
  if (record.limited_threads) marks.insert(Mark::limited_threads);
  if (metrics.exceeds_l2) marks.insert(Mark::exceeds_l2);
  return marks;
}

Cell make_name_cell(const ResultSet& result_set) {
  const RunConditions conditions = derive_run_conditions(result_set.result());
  Cell cell{result_set.name};
  if (result_set.result().origin == Origin::quoted) cell.marks.insert(Mark::quoted);
  if (conditions.deviating_clock_mhz) cell.marks.insert(Mark::clock_deviation);
  if (conditions.older_code) cell.marks.insert(Mark::older_code);
  return cell;
}

Cell make_marked_cell(const CaseResult* case_result, std::string text) {
  if (case_result == nullptr) return {};
  if (!case_result->metrics.seconds) return {std::string(get_name(case_result->record->outcome))};
  return text.empty() ? Cell{} : Cell{std::move(text), get_marks(*case_result)};
}

Cell make_ratio_cell(const CaseResult* case_result, const CaseResult* baseline, Metric metric) {
  if (case_result == nullptr || baseline == nullptr) return {};
  const auto ratio = compute_speed_ratio(*case_result, *baseline, metric);
  if (!ratio) return {};
  Cell cell{format_ratio(ratio->value), get_marks(*case_result)};
  cell.marks.merge(get_marks(*baseline));
  cell.marks.erase(Mark::prefix);
  if (case_result->is_quoted() != baseline->is_quoted()) {
    cell.marks.erase(Mark::quoted);
    cell.marks.insert(Mark::mixed);
  } else if (case_result->is_quoted() && case_result->record->note == baseline->record->note) {
    cell.marks.erase(Mark::inferred);  // the same assumption on both sides cancels
  }
  return cell;
}

SpeedUnit get_speed_unit(const Parameters& parameters, Metric metric, const UnitPrefix& rate_prefix) {
  std::string_view counted;
  switch (get_quantity(parameters)) {
    case Quantity::time: return {"µs", 1 / mega, true};
    case Quantity::latency:
      return metric == Metric::per_clock ? SpeedUnit{"cycles", 1, true} : SpeedUnit{"ns", 1 / giga, true};
    case Quantity::bytes: counted = "B"; break;
    case Quantity::flops: counted = "FLOP"; break;
    case Quantity::events: break;
  }
  if (metric == Metric::per_clock) return {fmt::format("{}/cycle", counted)};
  if (metric == Metric::per_bogogflop) return {fmt::format("k{}/s/BGF", counted), kilo};
  return {fmt::format("{}{}/s", rate_prefix.symbol, counted), rate_prefix.scale};
}

std::string describe_unit(const Parameters& parameters, Metric metric, const UnitPrefix& rate_prefix) {
  if (get_quantity(parameters) != Quantity::events) return get_speed_unit(parameters, metric).name;
  if (metric == Metric::rate) return fmt::format("{} events/s", rate_prefix.symbol);
  return metric == Metric::per_bogogflop ? "k events/s per BogoGFLOP" : "events per cycle";
}

std::string_view get_normalization_suffix(Metric metric) {
  if (metric == Metric::rate) return "";
  return metric == Metric::per_bogogflop ? " per BogoGFLOP" : " per cycle";
}

Figure compute_displayed_speed(const CaseResult& case_result, Metric metric, const SpeedUnit& unit) {
  return compute_speed(case_result, metric).transform([&](double speed) {
    return (unit.is_duration ? 1 / speed : speed) / unit.scale;
  });
}

Cell make_speed_cell(const CaseResult* case_result, Metric metric, const UnitPrefix& rate_prefix) {
  if (case_result == nullptr) return {};
  const SpeedUnit unit = get_speed_unit(case_result->parameters(), metric, rate_prefix);
  return make_marked_cell(case_result, format_number(compute_displayed_speed(*case_result, metric, unit)));
}

void add_notes(Table& table, const CaseResults& case_results) {
  std::map<std::pair<Outcome, std::string>, std::vector<const Record*>> records_by_cause;
  for (const CaseResult& case_result : case_results) {
    const Record& record = *case_result.record;
    if (record.note) records_by_cause[{record.outcome, *record.note}].push_back(&record);
  }
  if (records_by_cause.empty()) return;
  const std::vector<std::size_t> varying = find_varying_fields(get_parameters(case_results));
  for (const auto& [cause, records] : records_by_cause) {
    const auto& [outcome, note] = cause;
    std::string location =
        outcome == Outcome::unchecked ? "" : format_fields(records.front()->parameters, varying);
    if (!location.empty() && records.size() > 1) location += fmt::format(" and {} more", records.size() - 1);
    table.notes.push_back(
        fmt::format("{}{}{}: {}", get_note_prefix(outcome), location.empty() ? "" : " at", location, note));
  }
}

}  // namespace atombench
