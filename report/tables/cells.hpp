// The cells and notes that many tables share.
#pragma once

#include "report/tables/case_groups.hpp"

namespace atombench {

Marks get_marks(const CaseResult& case_result);

// The result set's name, with the marks that apply to its whole run.
Cell make_name_cell(const ResultSet& result_set);

// `text` with the case's marks, or the outcome if the case has no time. Empty if `case_result` is null.
Cell make_marked_cell(const CaseResult* case_result, std::string text);

// "4.3×", with the marks of both cases. Empty if either is null or has no speed.
Cell make_ratio_cell(const CaseResult* case_result, const CaseResult* baseline, Metric metric = Metric::rate);

// The unit in which a case's speed is shown.
struct SpeedUnit {
  std::string name;
  double scale = 1;
  bool is_duration = false;  // the reciprocal of the speed is shown
};

SpeedUnit get_speed_unit(const Parameters& parameters, Metric metric, const UnitPrefix& rate_prefix = {});

// The unit of a rate of events or of a latency, in words: "k events/s per BogoGFLOP".
std::string describe_unit(const Parameters& parameters, Metric metric, const UnitPrefix& rate_prefix = {});

// "", " per BogoGFLOP" or " per cycle"
std::string_view get_normalization_suffix(Metric metric);

// The case's speed or duration as a multiple of `unit`.
Figure compute_displayed_speed(const CaseResult& case_result, Metric metric, const SpeedUnit& unit);

Cell make_speed_cell(const CaseResult* case_result, Metric metric = Metric::rate,
                     const UnitPrefix& rate_prefix = {});

// Appends one table note per distinct record note: why cases were skipped, failed or are wrong, or what a
// quoted figure assumes.
void add_notes(Table& table, const CaseResults& case_results);

}  // namespace atombench
