// The options that name and describe an input file.
#pragma once

#include "harness/sample_source.hpp"
#include "io/samples/data_request.hpp"

namespace atombench {

OptionSpecs make_input_options();

// Parses the options of make_input_options(), leaving `weights` and `type` unset. Throws UsageError unless
// there is exactly one --input.
DataRequest make_data_request(const Arguments& arguments);

// Logs the source of `quantity`, such as "3 samples", and the rows that were skipped, dropped or rounded.
void log_read_summary(const ReadSummary& summary, std::string_view quantity);

// The reader is empty without --input. It logs its ReadSummary.
SampleReader make_sample_reader(const Arguments& arguments);

}  // namespace atombench
