// The fixed lists of cases. Changing a size here creates a case that stored results do not have.
#pragma once

#include <vector>

#include "harness/case.hpp"
#include "harness/suite.hpp"

namespace atombench {

std::vector<Case> make_density_suite(Suite suite, DeviceKind kind);

// On a GPU, each workload runs both without and with the transfers.
std::vector<Case> make_density_cpu_comparison(DeviceKind kind);

}  // namespace atombench
