#include "harness/gpu/clock_probe.hpp"
#include "harness/gpu/grid.cuh"

namespace atombench {
namespace {

// Each SM has its own cycle counter, and a block cannot choose its SM. So many blocks record a timestamp, and
// two from the same SM are compared.
__global__ void record_timestamps(ClockProbe::Timestamp* timestamps) {
  unsigned sm = 0;  // NOLINT(misc-const-correctness): the assembly writes it
  asm volatile("mov.u32 %0, %%smid;" : "=r"(sm));
  // Waiting for a tick of the global timer removes its quantization error.
  const std::uint64_t arrival = read_global_timer();
  std::uint64_t now = arrival;
  while (now == arrival) now = read_global_timer();
  timestamps[blockIdx.x] = {.sm = sm, .cycles = clock64(), .nanoseconds = now};
}

}  // namespace

ClockProbe::ClockProbe(const Context& context)
    : stream_(context.stream), blocks_(context.device.sms.value()), before_(blocks_), after_(blocks_) {
  begin();  // loads the kernel, which is impossible behind the blocking kernel
  ATOMBENCH_CUDA(cudaStreamSynchronize(stream_));
}

void ClockProbe::record(Timestamp* timestamps) {
  record_timestamps<<<blocks_, 1, 0, stream_>>>(timestamps);
  check_launch("record_timestamps");
}

void ClockProbe::begin() { record(before_.data()); }
void ClockProbe::end() { record(after_.data()); }

void ClockProbe::read(Measurement& measurement) const {
  for (const Timestamp& before : before_.span()) {
    for (const Timestamp& after : after_.span()) {
      if (after.sm != before.sm || after.cycles <= before.cycles) continue;
      measurement.cycles = static_cast<double>(after.cycles - before.cycles);
      measurement.span_seconds = static_cast<double>(after.nanoseconds - before.nanoseconds) * 1e-9;
      return;
    }
  }
}

Capability ClockProbe::get_architecture() {
  cudaFuncAttributes attributes{};
  ATOMBENCH_CUDA(cudaFuncGetAttributes(&attributes, record_timestamps));
  return {.major = attributes.ptxVersion / 10, .minor = attributes.ptxVersion % 10};
}

}  // namespace atombench
