#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "core/statistics.hpp"
#include "harness/ceilings.hpp"
#include "harness/cpu/host.hpp"
#include "harness/cpu/thread_pool.hpp"
#include "harness/device_runner.hpp"
#include "harness/gpu/blocking_kernel.hpp"
#include "harness/gpu/clock_probe.hpp"
#include "harness/gpu/devices.hpp"
#include "harness/gpu/nvml.hpp"
#include "harness/run.hpp"
#include "normalize/bogogflops.hpp"

namespace atombench {
namespace {

Capability get_running_architecture(const Device& device) {
  try {
    return ClockProbe::get_architecture();
  } catch (const CudaError& error) {
    const Capability needed = device.capability.value();
    throw std::runtime_error(
        fmt::format("this build cannot run on the {} ({}). Rebuild it with: make build ARCH=sm_{}{}",
                    device.name, cudaGetErrorString(error.code()), needed.major, needed.minor));
  }
}

Context make_context(const Device& device, cudaStream_t stream, ThreadPool& thread_pool) {
  return {.device = device,
          .code = get_running_architecture(device),
          .stream = stream,
          .thread_pool = &thread_pool};
}

class GpuRunner final : public DeviceRunner {
 public:
  explicit GpuRunner(int ordinal)
      : context_(make_context(describe_gpu(ordinal), stream_.get(), thread_pool_)),
        nvml_device_(open_nvml_device(ordinal)) {
    flush_buffer_.clear(context_.stream);
    warm_up();
    if (blocking_kernel_.is_supported()) event_overhead_seconds_ = measure_event_overhead();
  }

  [[nodiscard]] const Context& context() const override { return context_; }

  [[nodiscard]] Timer resolve_timer(Timer requested) const override {
    return requested == Timer::gated && !blocking_kernel_.is_supported() ? Timer::events : requested;
  }

  Measurement time_work(const LaunchPlan& plan, const Work& work) override {
    // Flushing by reading leaves no dirty lines for the timed work to write back.
    if (plan.input_bytes > 0) read_words(context_, flush_buffer_, checksum_.data());
    Measurement measurement;
    if (plan.timer == Timer::gated) {
      measurement.seconds = time_gated(work);
    } else if (plan.timer == Timer::events) {
      measurement.seconds = time_with_events(work);
    } else {
      measurement.seconds = time_on_host(work);
    }
    probe_.read(measurement);
    measurement.disturbances = nvml_device_.get_throttle_reasons();
    if (plan.timer == Timer::gated && blocking_kernel_.timed_out())
      measurement.disturbances.push_back(Disturbance::host_stall);
    return measurement;
  }

  void wait() override { ATOMBENCH_CUDA(cudaStreamSynchronize(context_.stream)); }

  [[nodiscard]] bool has_other_process() const override {
    return is_profiled() || nvml_device_.count_processes() > 1U;
  }

 private:
  void enqueue_timed(const Work& work) {
    ATOMBENCH_CUDA(cudaEventRecord(start_.get(), context_.stream));
    work();
    ATOMBENCH_CUDA(cudaEventRecord(stop_.get(), context_.stream));
    probe_.end();
  }

  double read_event_interval() {
    wait();
    float milliseconds = 0;
    ATOMBENCH_CUDA(cudaEventElapsedTime(&milliseconds, start_.get(), stop_.get()));
    return milliseconds * 1e-3;
  }

  double time_gated(const Work& work) {
    blocking_kernel_.block_during([&] {
      probe_.begin();
      enqueue_timed(work);
    });
    const double seconds = read_event_interval();
    return seconds - std::min(event_overhead_seconds_, seconds / 2);
  }

  // Half the minimum interval between two consecutive events. A launch overlaps part of the events' overhead,
  // so subtracting all of it could underestimate the work.
  double measure_event_overhead() {
    std::vector<double> seconds(15);
    std::ranges::generate(seconds, [&] { return time_gated([] {}); });
    return std::ranges::min(seconds) / 2;
  }

  double time_with_events(const Work& work) {
    probe_.begin();
    wait();
    enqueue_timed(work);
    return read_event_interval();
  }

  double time_on_host(const Work& work) {
    probe_.begin();
    wait();
    const auto start = std::chrono::steady_clock::now();
    work();
    wait();
    const double seconds = get_seconds_since(start);
    probe_.end();
    wait();
    return seconds;
  }

  // Raises the GPU from its idle clock. The same loop infers the core count of an unknown architecture.
  void warm_up() {
    constexpr double warm_seconds = 0.15;
    const auto start = std::chrono::steady_clock::now();
    Record fma = run_case(*this, make_fma_case(Type::f32));
    while (get_seconds_since(start) < warm_seconds) fma = run_case(*this, make_fma_case(Type::f32));
    Device& device = context_.device;
    if (device.cores_per_sm || fma.outcome != Outcome::verified || !fma.clock_mhz) return;
    const double flops_per_second = static_cast<double>(fma.flops.value()) / compute_median(fma.seconds);
    device.cores_per_sm = infer_cores_per_sm(flops_per_second, device.sms.value(), *fma.clock_mhz);
    device.core_source = CoreSource::inferred;
  }

  ThreadPool thread_pool_{get_usable_thread_count()};
  Stream stream_ = make_stream();
  Context context_;
  NvmlDevice nvml_device_;
  BlockingKernel blocking_kernel_{context_.stream};
  ClockProbe probe_{context_};
  Event start_ = make_event();
  Event stop_ = make_event();
  double event_overhead_seconds_ = 0;
  DeviceBuffer<unsigned> flush_buffer_{2 * context_.device.l2_bytes.value() / sizeof(unsigned)};
  DeviceBuffer<unsigned> checksum_{checksum_words};
};

}  // namespace

std::unique_ptr<DeviceRunner> make_gpu_runner(int ordinal) {
  ATOMBENCH_CUDA(cudaSetDevice(ordinal));
  return std::make_unique<GpuRunner>(ordinal);
}

}  // namespace atombench
