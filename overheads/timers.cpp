// Measures the same kernels with each of four timers.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "harness/gpu/handles.hpp"
#include "overheads/cases.hpp"
#include "overheads/gpu/cupti_trace.hpp"
#include "overheads/gpu/kernels.hpp"

namespace atombench {
namespace overheads {
namespace {

class TimerFixture final : public Fixture {
 public:
  TimerFixture(const Context& context, Timer timer, std::optional<double> nominal_seconds)
      : stream_(context.stream), timer_(timer) {
    if (nominal_seconds) nanoseconds_ = std::llround(*nominal_seconds * 1e9);
    if (timer == Timer::cupti) trace_.emplace(stream_, nanoseconds_ ? Tracing::concurrent : Tracing::serial);
  }

  [[nodiscard]] LaunchPlan get_plan() const override { return {.timer = trace_ ? Timer::host : timer_}; }

  void reset() override {
    waited_.clear(stream_);
    counters_.clear(stream_);
  }

  void launch(IndexRange /*range*/) override {
    const auto work = [&] {
      nanoseconds_ ? launch_wait(stream_, *nanoseconds_, waited_.data())
                   : launch_forum(stream_, counters_.data());
    };
    if (trace_) {
      traced_seconds_ = trace_->measure_busy_seconds(work);
    } else {
      work();
    }
  }

  double read_seconds(double timer_seconds) override { return trace_ ? traced_seconds_ : timer_seconds; }

  void verify(std::uint64_t /*units*/, Record& record) override {
    if (nanoseconds_) {
      if (const std::uint64_t waited = waited_.to_host().front(); waited < *nanoseconds_) {
        throw CheckFailed(
            fmt::format("the kernel waited {} ns, but at least {} were expected", waited, *nanoseconds_));
      }
    } else {
      const std::vector<int> counters = counters_.to_host();
      for (int i = 0; i < forum_counters; ++i) {
        check_equal(fmt::format("counter {}", i), counters[i], i * forum_blocks * forum_threads);
      }
    }
    if (trace_) record.timer = Timer::cupti;
    record.resolution_seconds = measure_resolution();
  }

 private:
  // The blocking kernel changes when events are recorded, but not their resolution.
  [[nodiscard]] double read_timer(const Work& work) const {
    if (trace_) return trace_->measure_busy_seconds(work);
    if (timer_ == Timer::host) return measure_host_seconds(work);
    const Event start = make_event();
    const Event stop = make_event();
    ATOMBENCH_CUDA(cudaEventRecord(start.get(), stream_));
    work();
    ATOMBENCH_CUDA(cudaEventRecord(stop.get(), stream_));
    ATOMBENCH_CUDA(cudaEventSynchronize(stop.get()));
    float milliseconds = 0;
    ATOMBENCH_CUDA(cudaEventElapsedTime(&milliseconds, start.get(), stop.get()));
    return milliseconds * 1e-3;
  }

  [[nodiscard]] double measure_resolution() const {
    constexpr std::uint64_t spacing_nanoseconds =
        397;  // a prime, so that the durations have no common divisor
    std::vector<double> measurements;
    for (std::uint64_t k = 1; k <= 24; ++k) {
      measurements.push_back(
          read_timer([&] { launch_wait(stream_, k * spacing_nanoseconds, waited_.data()); }));
    }
    return estimate_resolution(measurements);
  }

  cudaStream_t stream_;
  Timer timer_;
  std::optional<std::uint64_t> nanoseconds_;
  DeviceBuffer<std::uint64_t> waited_{1};
  DeviceBuffer<int> counters_{forum_counters};
  std::optional<Trace> trace_;
  double traced_seconds_ = 0;
};

}  // namespace

double estimate_resolution(std::span<const double> seconds) {
  // CUPTI converts GPU timestamps to the host's clock, which moves each by up to 1 ns. A resolution that this
  // error would hide is reported as 1 ns.
  constexpr double tolerance = 1.5;
  constexpr int min_step = 8;
  for (auto step = static_cast<int>(std::min(std::ranges::max(seconds) * 1e9, 1e5)); step >= min_step;
       --step) {
    const auto fits = [&](double measurement) {
      return std::abs(std::remainder(measurement * 1e9, step)) <= tolerance;
    };
    if (std::ranges::all_of(seconds, fits)) return step * 1e-9;
  }
  return 1e-9;
}

}  // namespace overheads

Case make_timer_case(Timer timer, std::optional<double> nominal_seconds) {
  Parameters parameters = overheads::make_study_parameters(Study::timers, timer);
  parameters.nominal_seconds = nominal_seconds;
  return overheads::make_gpu_case<overheads::TimerFixture>(parameters, timer, nominal_seconds);
}

}  // namespace atombench
