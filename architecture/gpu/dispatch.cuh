// What the launch functions share.
#pragma once

#include "architecture/gpu/kernels.hpp"
#include "harness/gpu/cuda_error.hpp"

namespace atombench {

// Calls launch_typed(T{1}), where T is the type that atomicAdd takes for `type`.
void dispatch_type(Type type, const auto& launch_typed) {
  switch (type) {
    case Type::u64: return launch_typed(1ULL);
    case Type::f32: return launch_typed(1.0F);
    case Type::f64: return launch_typed(1.0);
    default: return launch_typed(1U);
  }
}

// Launches as many blocks as the GPU runs at once.
template <class... Arguments>
void launch_resident(const Context& context, void (*kernel)(Arguments...), unsigned thread_count,
                     std::size_t shared_bytes, Arguments... arguments) {
  if (shared_bytes > 0) {
    ATOMBENCH_CUDA(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                        static_cast<int>(shared_bytes)));
  }
  int blocks_per_sm = 0;
  ATOMBENCH_CUDA(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_per_sm, kernel,
                                                               static_cast<int>(thread_count), shared_bytes));
  kernel<<<blocks_per_sm * context.device.sms.value(), thread_count, shared_bytes, context.stream>>>(
      arguments...);
  check_launch("a stream kernel");
}

}  // namespace atombench
