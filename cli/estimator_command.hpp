// The command of a benchmark that times strategies on samples, or prints their estimate.
#pragma once

#include "cli/command.hpp"
#include "harness/benchmark_descriptor.hpp"

namespace atombench {

OptionSpecs make_estimator_options(const EstimatorCommand& command);

ExitStatus run_estimator(const EstimatorCommand& command, const Arguments& arguments);

}  // namespace atombench
