#include "harness/gpu/blocking_kernel.hpp"
#include "harness/gpu/grid.cuh"

namespace atombench {
namespace {

// Much longer than enqueueing takes, and much shorter than the 2 s of a display watchdog.
constexpr std::uint64_t timeout_nanoseconds = 40'000'000;

__global__ void wait_for_host(BlockingKernel::Flags* flags) {
  const std::uint64_t start = read_global_timer();
  while (flags->is_released == 0) {
    if (read_global_timer() - start > timeout_nanoseconds) {
      flags->timed_out = 1;
      return;
    }
  }
}

}  // namespace

BlockingKernel::BlockingKernel(cudaStream_t stream) : stream_(stream) {
  // The first attempt also loads the kernel, and a busy host may time out once.
  for (int attempt = 0; attempt < 3 && !is_supported_; ++attempt) {
    block_during([] {});
    ATOMBENCH_CUDA(cudaStreamSynchronize(stream_));
    is_supported_ = !timed_out();
  }
}

bool BlockingKernel::timed_out() const { return flags_.data()->timed_out != 0; }

void BlockingKernel::block() {
  flags_.data()->is_released = 0;
  flags_.data()->timed_out = 0;
  wait_for_host<<<1, 1, 0, stream_>>>(flags_.data());
  check_launch("wait_for_host");
}

void BlockingKernel::release() { flags_.data()->is_released = 1; }

}  // namespace atombench
