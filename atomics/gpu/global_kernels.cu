#include "atomics/gpu/registration.cuh"

namespace atombench::atomics {

void register_global_kernels(KernelRegistry& registry) { register_operations<Space::global>(registry); }

}  // namespace atombench::atomics
