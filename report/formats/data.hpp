// Rows of unrounded values, for programs to read.
#pragma once

#include <string>

#include "compare/result_set.hpp"
#include "core/value.hpp"
#include "normalize/run_conditions.hpp"
#include "report/report.hpp"

namespace atombench {

constexpr bool is_data_format(Format format) { return format == Format::csv || format == Format::json; }

// CSV with a header, or a JSON array with one object per line.
class DataWriter {
 public:
  // Every row has the fields of `header`, whose values are not used.
  DataWriter(Format format, const Fields& header);

  void add(const Fields& row);
  [[nodiscard]] std::string finish() &&;

 private:
  Format format_;
  std::string text_;
};

// A case's device, parameters, metrics and record. `conditions` are those of its run.
Fields get_case_fields(const CaseResult& case_result, const RunConditions& conditions);

// The same names, for a header.
Fields get_case_header();

// One row per case, except for the cases of `excluded`.
std::string format_case_rows(std::span<const Result> results, Format format,
                             std::optional<Benchmark> excluded = {});

}  // namespace atombench
