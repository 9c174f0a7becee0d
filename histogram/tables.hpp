#pragma once

#include "normalize/benchmark_tables.hpp"

namespace atombench {

BenchmarkTables make_histogram_tables();

}  // namespace atombench
