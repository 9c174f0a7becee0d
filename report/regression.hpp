// The text of the regression check.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "compare/regression.hpp"

namespace atombench {

// `all_cases` lists every failed and inconclusive case, and `summary` the worst few per GPU.
enum class Verbosity : std::uint8_t { summary, all_cases };

// Names the references, and ends with one PASS or FAIL line per GPU, the failures last.
std::string report_regressions(const CheckInput& input, std::span<const GpuCheck> checks, double max_loss,
                               Verbosity verbosity);

}  // namespace atombench
