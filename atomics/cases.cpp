#include "atomics/cases.hpp"

namespace atombench {

Case make_atomics_case(const Parameters& parameters) {
  return {.parameters = parameters, .prepare = [=](const Context& context) {
            const bool is_cpu = context.device.kind == DeviceKind::cpu;
            return (is_cpu ? atomics::make_cpu_fixture : atomics::make_gpu_fixture)(context, parameters);
          }};
}

}  // namespace atombench
