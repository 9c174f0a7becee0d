#include "harness/ceilings.hpp"

#include "core/workloads.hpp"

namespace atombench {

Case make_read_case() {
  return {.parameters = make_read_ceiling(), .prepare = [](const Context& context) {
            return context.device.kind == DeviceKind::gpu ? make_gpu_read_fixture(context)
                                                          : make_cpu_read_fixture(context);
          }};
}

Case make_fma_case(Type type) {
  return {.parameters = make_fma_ceiling(type), .prepare = [type](const Context& context) {
            return context.device.kind == DeviceKind::gpu ? make_gpu_fma_fixture(context, type)
                                                          : make_cpu_fma_fixture(context, type);
          }};
}

}  // namespace atombench
