#include <algorithm>
#include <atomic>
#include <cstdint>
#include <numeric>
#include <vector>

#include "harness/cpu/host.hpp"
#include "harness/cpu/thread_pool.hpp"
#include "harness/device_runner.hpp"

namespace atombench {
namespace {

class CpuRunner final : public DeviceRunner {
 public:
  CpuRunner()
      : thread_pool_(get_usable_thread_count()),
        context_{.device = describe_cpu(), .thread_pool = &thread_pool_} {}

  [[nodiscard]] const Context& context() const override { return context_; }
  [[nodiscard]] Timer resolve_timer(Timer /*requested*/) const override { return Timer::host; }

  Measurement time_work(const LaunchPlan& plan, const Work& work) override {
    // An input several times the cache's size evicts itself.
    if (plan.input_bytes > 0 && plan.input_bytes < 4 * cache_bytes_) flush_cache();
    const auto start = std::chrono::steady_clock::now();
    work();
    return {.seconds = get_seconds_since(start)};
  }

 private:
  void flush_cache() {
    flush_buffer_.resize(2 * cache_bytes_ / sizeof(std::uint64_t), 1);
    thread_pool_.split({.count = flush_buffer_.size()}, [&](int /*thread*/, IndexRange part) {
      const std::uint64_t* first = flush_buffer_.data() + part.first;
      sink_ += std::reduce(first, first + part.count);
    });
  }

  ThreadPool thread_pool_;
  Context context_;
  std::uint64_t cache_bytes_ = get_last_level_cache_bytes();
  std::vector<std::uint64_t> flush_buffer_;
  std::atomic<std::uint64_t> sink_;
};

}  // namespace

std::unique_ptr<DeviceRunner> make_cpu_runner() { return std::make_unique<CpuRunner>(); }

}  // namespace atombench
