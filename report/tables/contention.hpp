// Same address against independent addresses.
#pragma once

#include "core/workloads.hpp"
#include "report/tables/cells.hpp"

namespace atombench {

// One row per memory space and type whose add ran on one address and on another address pattern.
void add_contention(Document& document, const ResultSet& result_set);

}  // namespace atombench
