#pragma once

#include "normalize/benchmark_tables.hpp"

namespace atombench {

BenchmarkTables make_overheads_tables();

}  // namespace atombench
