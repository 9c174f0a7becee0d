#include "overheads/gpu/cupti_trace.hpp"

#include "harness/case.hpp"

#ifdef ATOMBENCH_HAVE_CUPTI

#include <cupti_activity.h>
#include <fmt/format.h>

#include <array>
#include <atomic>
#include <cstdlib>

#include "harness/cpu/host.hpp"
#include "harness/gpu/cuda_error.hpp"
#include "harness/shared_library.hpp"

namespace atombench::overheads {
namespace {

// From the loader's search path, or else from the toolkit that built the program.
const SharedLibrary& get_library() {
  static const SharedLibrary named(("libcupti.so." + std::to_string(CUDART_VERSION / 1000)).c_str());
  if (named.loaded()) return named;
  static const SharedLibrary built(ATOMBENCH_CUPTI_LIBRARY);
  return built;
}

#define ATOMBENCH_CUPTI(function) get_library().find<decltype(function)>(#function)

std::array<CUpti_ActivityKind, 3> get_activity_kinds(Tracing tracing) {
  return {tracing == Tracing::serial ? CUPTI_ACTIVITY_KIND_KERNEL : CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
          CUPTI_ACTIVITY_KIND_MEMSET, CUPTI_ACTIVITY_KIND_MEMCPY};
}

constexpr std::size_t buffer_bytes = std::size_t{1} << 16;

// CUPTI's callbacks take no user pointer, and may run on one of its threads.
std::atomic<std::uint64_t> busy_nanoseconds;

// Later record versions only append fields, so the oldest layouts of CUDA 12 can read all of them.
std::uint64_t get_duration(const CUpti_Activity& record) {
  const auto get_span = [](const auto& timed) { return timed.end - timed.start; };
  switch (record.kind) {
    case CUPTI_ACTIVITY_KIND_KERNEL:
    case CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL:
      return get_span(reinterpret_cast<const CUpti_ActivityKernel9&>(record));
    case CUPTI_ACTIVITY_KIND_MEMSET: return get_span(reinterpret_cast<const CUpti_ActivityMemset4&>(record));
    case CUPTI_ACTIVITY_KIND_MEMCPY: return get_span(reinterpret_cast<const CUpti_ActivityMemcpy5&>(record));
    default: return 0;
  }
}

void CUPTIAPI allocate_buffer(std::uint8_t** buffer, std::size_t* size, std::size_t* max_records) {
  *buffer = static_cast<std::uint8_t*>(std::calloc(buffer_bytes, 1));
  *size = *buffer == nullptr ? 0 : buffer_bytes;
  *max_records = 0;
}

void CUPTIAPI read_buffer(CUcontext /*context*/, std::uint32_t /*stream*/, std::uint8_t* buffer,
                          std::size_t /*size*/, std::size_t used) {
  CUpti_Activity* record = nullptr;
  while (ATOMBENCH_CUPTI(cuptiActivityGetNextRecord)(buffer, used, &record) == CUPTI_SUCCESS) {
    busy_nanoseconds += get_duration(*record);
  }
  std::free(buffer);
}

void check_cupti(CUptiResult result) {
  if (result == CUPTI_SUCCESS) return;
  const char* text = "unknown error";
  ATOMBENCH_CUPTI(cuptiGetResultString)(result, &text);
  throw Skipped(fmt::format("CUPTI cannot trace here: {}", text));
}

void detach_cupti(Tracing tracing) {
  cudaDeviceSynchronize();
  for (const CUpti_ActivityKind kind : get_activity_kinds(tracing))
    ATOMBENCH_CUPTI(cuptiActivityDisable)(kind);
  ATOMBENCH_CUPTI(cuptiActivityFlushAll)(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
  ATOMBENCH_CUPTI(cuptiFinalize)();
}

}  // namespace

Trace::Trace(cudaStream_t stream, Tracing tracing) : stream_(stream), tracing_(tracing) {
  if (!get_library().loaded()) throw Skipped("the CUPTI library is not on the loader's path");
  // Registering buffer callbacks would take the profiler's records.
  if (is_profiled()) throw Skipped("a profiler is using CUPTI");
  ATOMBENCH_CUDA(cudaStreamSynchronize(stream_));
  try {
    check_cupti(ATOMBENCH_CUPTI(cuptiActivityRegisterCallbacks)(allocate_buffer, read_buffer));
    for (const CUpti_ActivityKind kind : get_activity_kinds(tracing_))
      check_cupti(ATOMBENCH_CUPTI(cuptiActivityEnable)(kind));
  } catch (const Skipped&) {
    detach_cupti(tracing_);  // the destructor will not run
    throw;
  }
}

Trace::~Trace() { detach_cupti(tracing_); }

double Trace::measure_busy_seconds(const std::function<void()>& work) const {
  const auto collect = [&] {
    ATOMBENCH_CUDA(cudaStreamSynchronize(stream_));
    check_cupti(ATOMBENCH_CUPTI(cuptiActivityFlushAll)(0));
    return busy_nanoseconds.exchange(0);
  };
  collect();
  work();
  const std::uint64_t nanoseconds = collect();
  if (nanoseconds == 0) throw Skipped("CUPTI gave no records");
  return static_cast<double>(nanoseconds) * 1e-9;
}

}  // namespace atombench::overheads

#else

namespace atombench::overheads {

Trace::Trace(cudaStream_t stream, Tracing tracing) : stream_(stream), tracing_(tracing) {
  throw Skipped("this build's toolkit has no CUPTI");
}
Trace::~Trace() = default;
double Trace::measure_busy_seconds(const std::function<void()>& /*work*/) const { return 0; }

}  // namespace atombench::overheads

#endif
