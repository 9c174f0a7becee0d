#pragma once

#include "normalize/benchmark_tables.hpp"

namespace atombench {

BenchmarkTables make_density_tables();

}  // namespace atombench
