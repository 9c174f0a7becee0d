#include "atomics/gpu/async_kernel.cuh"

namespace atombench::atomics {

void register_async_kernels(KernelRegistry& registry) {
  register_async_add<Type::u32>(registry);
  register_async_add<Type::u64>(registry);
}

}  // namespace atombench::atomics
