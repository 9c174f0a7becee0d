#pragma once

#include <vector>

#include "harness/case.hpp"
#include "harness/suite.hpp"

namespace atombench {

// Quick: the contention rows for u32 and f32. Standard: those rows by type, space and SM count, and idle
// latencies. Full: every operation, scope, ordering and layout.
std::vector<Case> make_atomics_suite(Suite suite, DeviceKind kind);

}  // namespace atombench
