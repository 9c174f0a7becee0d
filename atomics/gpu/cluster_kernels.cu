#include "atomics/gpu/registration.cuh"

namespace atombench::atomics {

void register_cluster_kernels(KernelRegistry& registry) { register_operations<Space::cluster>(registry); }

}  // namespace atombench::atomics
