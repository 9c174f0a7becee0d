#include "atomics/gpu/bulk_kernel.cuh"

namespace atombench::atomics {

void register_bulk_kernels(KernelRegistry& registry) {
  register_bulk_add<Type::u32>(registry);
  register_bulk_add<Type::f32>(registry);
}

}  // namespace atombench::atomics
