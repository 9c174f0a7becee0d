// Decides which runs a regression check uses as references, and which it checks.
#pragma once

#include <optional>
#include <vector>

#include "compare/regression.hpp"

namespace atombench {

struct RunSources {
  SharedRuns baseline;  // may also be among the others
  std::optional<SharedRuns> stored;
  std::vector<SharedRuns> operands;  // the runs of each file or directory, in command-line order
};

// The reference of a model is the first of these that has it: `baseline`; `stored`, if set; the first operand
// with that model; within a single operand, the oldest run. Quoted results are ignored. Throws
// std::invalid_argument if a single operand has more than two runs of a model, from different GPUs.
CheckInput select_references(RunSources sources);

}  // namespace atombench
