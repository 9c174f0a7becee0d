// Measures the SM clock across timed work, from an SM's cycle counter and the global timer before and after
// it.
#pragma once

#include <cstdint>

#include "harness/case.hpp"
#include "harness/gpu/handles.hpp"
#include "harness/sampler.hpp"

namespace atombench {

class ClockProbe {
 public:
  explicit ClockProbe(const Context& context);

  void begin();
  void end();

  // Sets the measurement's cycle count and span. The stream must be idle.
  void read(Measurement& measurement) const;

  // The architecture that the running code was compiled for. Throws CudaError if the GPU has no code.
  static Capability get_architecture();

  struct Timestamp {
    unsigned sm;
    std::int64_t cycles;
    std::uint64_t nanoseconds;
  };

 private:
  void record(Timestamp* timestamps);

  cudaStream_t stream_;
  unsigned blocks_;
  PinnedBuffer<Timestamp> before_;
  PinnedBuffer<Timestamp> after_;
};

}  // namespace atombench
