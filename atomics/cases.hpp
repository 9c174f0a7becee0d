// The cases of the atomics benchmark.
#pragma once

#include <memory>

#include "harness/case.hpp"

namespace atombench {

// `parameters` starts from make_atomics_parameters(). An unsupported case is skipped with the reason.
Case make_atomics_case(const Parameters& parameters);

namespace atomics {

std::unique_ptr<Fixture> make_gpu_fixture(const Context& context, const Parameters& parameters);
std::unique_ptr<Fixture> make_cpu_fixture(const Context& context, const Parameters& parameters);

}  // namespace atomics
}  // namespace atombench
