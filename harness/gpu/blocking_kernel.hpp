// Excludes launch overhead from a measurement. A kernel blocks the stream while the host enqueues events and
// work behind it; once it is released, the GPU runs them back to back.
#pragma once

#include "harness/gpu/handles.hpp"

namespace atombench {

class BlockingKernel {
 public:
  explicit BlockingKernel(cudaStream_t stream);

  // False where launches block, as under a profiler or CUDA_LAUNCH_BLOCKING=1.
  [[nodiscard]] bool is_supported() const { return is_supported_; }

  // Blocks the stream during `enqueue`, and releases it even if that throws. The kernel also has a timeout.
  template <class Enqueue>
  void block_during(const Enqueue& enqueue) {
    block();
    const std::unique_ptr<BlockingKernel, void (*)(BlockingKernel*)> releaser(
        this, [](BlockingKernel* blocking_kernel) { blocking_kernel->release(); });
    enqueue();
  }

  // Whether the kernel timed out before its last release. The stream must be idle.
  [[nodiscard]] bool timed_out() const;

  struct Flags {
    volatile int is_released;
    volatile int timed_out;
  };

 private:
  void block();
  void release();

  cudaStream_t stream_;
  PinnedBuffer<Flags> flags_{1};
  bool is_supported_ = false;
};

}  // namespace atombench
