// GPU activity records from CUPTI, which is loaded at run time.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <functional>

namespace atombench::overheads {

enum class Tracing : std::uint8_t {
  concurrent,  // instruments the kernel, which slows one with many blocks
  serial,      // does not instrument the kernel, but includes about 1 µs of its launch
};

// CUPTI slows every launch, so it is attached only during the lifetime of this object. At most one may exist.
class Trace {
 public:
  // Throws Skipped, with the reason, where CUPTI is absent or a profiler already holds it.
  Trace(cudaStream_t stream, Tracing tracing);
  Trace(const Trace&) = delete;
  Trace& operator=(const Trace&) = delete;
  Trace(Trace&&) = delete;
  Trace& operator=(Trace&&) = delete;
  ~Trace();

  // The summed durations of the kernels, memsets and copies that `work` puts on the stream.
  [[nodiscard]] double measure_busy_seconds(const std::function<void()>& work) const;

 private:
  cudaStream_t stream_;
  Tracing tracing_;
};

}  // namespace atombench::overheads
