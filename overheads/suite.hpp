#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "harness/case.hpp"
#include "harness/suite.hpp"

namespace atombench {

std::vector<Case> make_overheads_suite(Suite suite, DeviceKind kind);

// One study's part of a suite.
std::vector<Case> make_study_cases(Study study, Suite suite);

// Every reduction strategy at each size.
std::vector<Case> make_reduction_cases(std::span<const std::uint64_t> sizes);

}  // namespace atombench
