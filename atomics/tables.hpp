#pragma once

#include "normalize/benchmark_tables.hpp"

namespace atombench {

BenchmarkTables make_atomics_tables();

}  // namespace atombench
