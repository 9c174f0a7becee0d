// Start-up costs, which depend on the driver and the host.
#include <cuda.h>
#include <fmt/format.h>

#include "harness/gpu/handles.hpp"
#include "overheads/cases.hpp"
#include "overheads/gpu/kernels.hpp"

namespace atombench {
namespace overheads {
namespace {

// The driver's function, with the signature that it has had from CUDA 4.0 to 11.3.
template <class Function>
Function* get_driver_function(const char* name) {
  void* function = nullptr;
  ATOMBENCH_CUDA(cudaGetDriverEntryPointByVersion(name, &function, 11'000, cudaEnableDefault));
  return reinterpret_cast<Function*>(function);
}

// Uses the driver API: resetting the runtime's primary context would free every buffer of the run.
class FreshContext {
 public:
  FreshContext() {
    int ordinal = 0;
    ATOMBENCH_CUDA(cudaGetDevice(&ordinal));
    CUdevice device = 0;
    CUresult result = get_driver_function<decltype(cuDeviceGet)>("cuDeviceGet")(&device, ordinal);
    if (result == CUDA_SUCCESS) result = create_(&context_, 0, device);
    if (result != CUDA_SUCCESS) {
      throw Skipped(
          fmt::format("the GPU cannot create a second context (driver error {})", static_cast<int>(result)));
    }
  }
  FreshContext(const FreshContext&) = delete;
  FreshContext& operator=(const FreshContext&) = delete;
  FreshContext(FreshContext&&) = delete;
  FreshContext& operator=(FreshContext&&) = delete;

  // Restores the previously current context.
  ~FreshContext() { destroy_(context_); }

 private:
  using Create = CUresult(CUcontext*, unsigned, CUdevice);
  using Destroy = CUresult(CUcontext);

  Create* create_ = get_driver_function<Create>("cuCtxCreate");
  Destroy* destroy_ = get_driver_function<Destroy>("cuCtxDestroy");
  CUcontext context_ = nullptr;
};

void check_count(const unsigned* count, unsigned expected) {
  unsigned found = 0;
  ATOMBENCH_CUDA(cudaMemcpy(&found, count, sizeof(found), cudaMemcpyDeviceToHost));
  check_equal("the number of kernels that ran", found, expected);
}

double time_fresh_context(Cost cost) {
  std::optional<FreshContext> context;
  const double creation = measure_host_seconds([&] { context.emplace(); });
  const DeviceBuffer<unsigned> count(1);
  count.clear(nullptr);
  ATOMBENCH_CUDA(cudaDeviceSynchronize());
  const double first_launch = measure_host_seconds([&] {
    launch_count(nullptr, count.data());
    ATOMBENCH_CUDA(cudaDeviceSynchronize());
  });
  check_count(count.data(), 1);
  return cost == Cost::context ? creation : first_launch;
}

double time_memory(Cost cost, cudaStream_t stream) {
  const bool is_small = cost == Cost::allocate_small || cost == Cost::release_small;
  const std::size_t words = (std::size_t{is_small ? 2U : 256U} << 20) / sizeof(unsigned);
  void* memory = nullptr;
  const double allocation =
      measure_host_seconds([&] { ATOMBENCH_CUDA(cudaMalloc(&memory, words * sizeof(unsigned))); });
  UniqueHandle<void*, cudaFree> owner(memory);
  unsigned* const last = static_cast<unsigned*>(memory) + words - 1;
  ATOMBENCH_CUDA(cudaMemsetAsync(last, 0, sizeof(unsigned), stream));
  launch_count(stream, last);
  check_count(last, 1);
  const double release = measure_host_seconds([&] { ATOMBENCH_CUDA(cudaFree(owner.release())); });
  return cost == Cost::allocate_small || cost == Cost::allocate_large ? allocation : release;
}

// The mean of enough calls to amortize the timer's overhead, and too few to fill the launch queue.
double time_calls(Cost cost, cudaStream_t stream, const DeviceBuffer<unsigned>& count) {
  constexpr unsigned calls = 64;
  count.clear(stream);
  if (cost == Cost::synchronize) launch_count(stream, count.data());
  ATOMBENCH_CUDA(cudaStreamSynchronize(stream));
  const double seconds = measure_host_seconds([&] {
    for (unsigned call = 0; call < calls; ++call) {
      if (cost != Cost::synchronize) launch_count(stream, count.data());
      if (cost != Cost::launch) ATOMBENCH_CUDA(cudaStreamSynchronize(stream));
    }
  });
  check_count(count.data(), cost == Cost::synchronize ? 1 : calls);
  return seconds / calls;
}

// Each measurement times one step, and verifies that a kernel runs with the resource that the step created.
class StartupFixture final : public Fixture {
 public:
  StartupFixture(const Context& context, Cost cost) : stream_(context.stream), cost_(cost) {}

  [[nodiscard]] LaunchPlan get_plan() const override { return {.timer = Timer::host}; }

  void launch(IndexRange /*range*/) override {
    switch (cost_) {
      case Cost::context:
      case Cost::first_launch: seconds_ = time_fresh_context(cost_); break;
      case Cost::allocate_small:
      case Cost::release_small:
      case Cost::allocate_large:
      case Cost::release_large: seconds_ = time_memory(cost_, stream_); break;
      case Cost::launch:
      case Cost::synchronize:
      case Cost::round_trip: seconds_ = time_calls(cost_, stream_, count_); break;
    }
  }

  double read_seconds(double /*timer_seconds*/) override { return seconds_; }

  // The GPU is idle during these cases, so its clock is irrelevant.
  void verify(std::uint64_t /*units*/, Record& record) override { record.clock_mhz.reset(); }

 private:
  cudaStream_t stream_;
  Cost cost_;
  DeviceBuffer<unsigned> count_{1};
  double seconds_ = 0;
};

}  // namespace
}  // namespace overheads

Case make_startup_case(Cost cost) {
  return overheads::make_gpu_case<overheads::StartupFixture>(
      overheads::make_study_parameters(Study::startup, cost), cost);
}

}  // namespace atombench
