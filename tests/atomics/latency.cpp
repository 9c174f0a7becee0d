#include "atomics/gpu/latency.hpp"

#include <catch2/catch_test_macros.hpp>

namespace atombench::atomics {
namespace {

TEST_CASE("latency is averaged over threads per placement, and over rounds per measurement") {
  const std::vector<ThreadReport> reports{
      {.cycles = 2000}, {.cycles = 4000}, {.cycles = 14000}, {.cycles = 16000}};
  LatencyStatistics latency;
  latency.add_measurement(reports, std::vector{10U, 30U});
  CHECK(latency.cycles_by_placement == std::vector{300.0, 500.0});
  CHECK(latency.cycles_by_measurement == std::vector{450.0});
}

}  // namespace
}  // namespace atombench::atomics
