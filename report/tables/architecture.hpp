// The architecture parameters of each GPU, and what they explain.
#pragma once

#include <span>
#include <string>

#include "compare/result_set.hpp"
#include "normalize/model/calibration.hpp"
#include "report/document.hpp"

namespace atombench {

// The parameters, the model's error, rates per slice, and rates on fractions of the SMs. Omits the result
// sets without probe cases.
void add_architecture(Document& document, std::span<const ResultSet> result_sets);

// A sentence on the model's error in the run's validation cases.
std::string describe_reliability(const Calibration& calibration);

}  // namespace atombench
