// Builds runs for the tests of aggregation and of the regression check.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "compare/result_set.hpp"
#include "tests/support/results.hpp"

namespace atombench::fixtures {

inline Result make_gpu_run(std::string uuid, double slowdown = 1) {
  Result result = make_gpu_result();
  result.device.uuid = std::move(uuid);
  for (Record& record : result.records) slow_down(record, slowdown);
  return result;
}

inline SharedRuns make_runs(const std::vector<Result>& results) {
  SharedRuns runs;
  for (const Result& result : results) {
    runs.push_back(std::make_shared<const Run>(Run{result, std::to_string(runs.size()) + ".json"}));
  }
  return runs;
}

}  // namespace atombench::fixtures
