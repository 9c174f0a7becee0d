#include "atomics/gpu/registration.cuh"

namespace atombench::atomics {

void register_shared_kernels(KernelRegistry& registry) { register_operations<Space::shared>(registry); }

}  // namespace atombench::atomics
