#include "overheads/tables.hpp"

#include <limits>

namespace atombench {
namespace {

std::string_view get_title(const Parameters& parameters) {
  if (parameters.study == Study::timers) return "Timers";
  return parameters.study == Study::reduction ? "Six sums in one loop" : "Start-up costs";
}

// The forum kernel has no nominal duration, and comes last.
Parameters get_sort_key(const Parameters& parameters) {
  return {.nominal_seconds = parameters.nominal_seconds.value_or(std::numeric_limits<double>::infinity())};
}

template <Study Selected>
bool is_in_study(const CaseResult& row) {
  return row.parameters().study == Selected;
}

std::optional<Parameters> get_naive_case(const Parameters& parameters) {
  Parameters naive = parameters;
  naive.strategy = "naive";
  return naive;
}

}  // namespace

BenchmarkTables make_overheads_tables() {
  const CaseTableSpec timers{
      .includes = is_in_study<Study::timers>,
      .columns = {SummaryColumns::time, OffsetColumns{"offset from CUPTI", get_name(Timer::cupti)},
                  ValueColumn{"resolution", "", &Record::resolution_seconds, NumberStyle::duration}},
      .key_labels = {{"strategy", "timer"},
                     {"nominal_seconds", "kernel", "forum",
                      "The forum kernel's duration varies between launches, and its offsets include that."}}};
  const CaseTableSpec reduction{
      .includes = is_in_study<Study::reduction>,
      .columns = {SummaryColumns::time,
                  ValueColumn{"GPU work", "", &Record::busy_seconds, NumberStyle::duration},
                  ValueColumn{"gaps", "", &Metrics::gap_seconds, NumberStyle::duration},
                  RatioColumn{"÷ naive", "", get_naive_case}, bandwidth_column, read_share_column}};
  const CaseTableSpec startup{.includes = is_in_study<Study::startup>, .columns = {SummaryColumns::time}};
  return {.get_title = get_title, .sort_by = get_sort_key, .case_tables = {timers, reduction, startup}};
}

}  // namespace atombench
