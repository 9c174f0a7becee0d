// std::atomic_ref adds by every host thread, with the same address generators as the GPU kernels.
#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <memory>
#include <numeric>
#include <span>
#include <vector>

#include "atomics/cases.hpp"
#include "atomics/encoding.hpp"
#include "atomics/launch_geometry.hpp"
#include "harness/cpu/thread_pool.hpp"

namespace atombench::atomics {
namespace {

constexpr std::size_t page_bytes = 4096;

// On other targets, the processor determines at run time whether an integer add is one instruction or a loop.
#if defined(__x86_64__) || defined(__ARM_FEATURE_ATOMICS)
constexpr std::optional<Implementation> integer_add_implementation = Implementation::native;
#else
constexpr std::optional<Implementation> integer_add_implementation;
#endif

template <class T>
class CpuFixture final : public Fixture {
 public:
  CpuFixture(const Context& context, const Parameters& parameters)
      : thread_pool_(*context.thread_pool),
        parameters_(parameters),
        geometry_(make_launch_geometry(parameters, 1, thread_pool_.size())),
        memory_((geometry_.get_total_bytes() + page_bytes) / sizeof(T)) {
    void* start = memory_.data();
    std::size_t capacity = memory_.size() * sizeof(T);
    counters_ = {static_cast<T*>(std::align(page_bytes, geometry_.get_total_bytes(), start, capacity)),
                 geometry_.get_total_bytes() / sizeof(T)};
  }

  // The first launch is long enough that thread wake-up does not dominate its time.
  [[nodiscard]] LaunchPlan get_plan() const override {
    return {.units = get_max_rounds(geometry_, Encoding(*parameters_.type).get_max_value()),
            .launch_policy = LaunchPolicy::prefix,
            .initial_units = 1024};
  }

  void reset() override { std::ranges::fill(counters_, T{}); }

  void launch(IndexRange range) override {
    thread_pool_.run([&](int thread) {
      const ThreadIndex index{Space::host, 0, geometry_.block_threads, static_cast<unsigned>(thread)};
      if (geometry_.addresses.layout == Layout::random) {
        dispatch_ordering(
            RandomAddressGenerator(geometry_.addresses.counter_count, geometry_.addresses.stride, index),
            range.count);
      } else {
        dispatch_ordering(StridedAddressGenerator(geometry_.addresses, index), range.count);
      }
    });
  }

  void verify(std::uint64_t rounds, Record& record) override {
    const auto to_integer = [](T counter) { return static_cast<std::uint64_t>(counter); };
    record.timed_events = rounds * geometry_.get_thread_count();
    check_equal(
        "the counter sum",
        std::transform_reduce(counters_.begin(), counters_.end(), std::uint64_t{0}, std::plus{}, to_integer),
        *record.timed_events);
    record.atomic_type = parameters_.type;
    record.implementation = std::is_integral_v<T> ? integer_add_implementation : Implementation::cas_loop;
  }

 private:
  template <std::memory_order order>
  void run_adds(auto generator, std::uint64_t rounds) const {
    T* const counters = counters_.data();
    for (std::uint64_t round = 0; round < rounds; ++round) {
      std::atomic_ref(counters[generator.next().offset / sizeof(T)]).fetch_add(T{1}, order);
    }
  }

  // Compilers treat a memory order that is not a constant as seq_cst.
  void dispatch_ordering(auto generator, std::uint64_t rounds) const {
    switch (parameters_.ordering.value()) {
      case Ordering::relaxed: return run_adds<std::memory_order_relaxed>(generator, rounds);
      case Ordering::acquire: return run_adds<std::memory_order_acquire>(generator, rounds);
      case Ordering::release: return run_adds<std::memory_order_release>(generator, rounds);
      case Ordering::acq_rel: return run_adds<std::memory_order_acq_rel>(generator, rounds);
      case Ordering::seq_cst: return run_adds<std::memory_order_seq_cst>(generator, rounds);
    }
  }

  ThreadPool& thread_pool_;
  Parameters parameters_;
  LaunchGeometry geometry_;
  std::vector<T> memory_;
  std::span<T> counters_;
};

}  // namespace

std::unique_ptr<Fixture> make_cpu_fixture(const Context& context, const Parameters& parameters) {
  if (parameters.space != Space::host)
    throw Skipped(fmt::format("a CPU supports only space host, but got {}", *parameters.space));
  if (parameters.scope != Scope::system)
    throw Skipped(fmt::format("a CPU supports only scope system, but got {}", *parameters.scope));
  if (parameters.sm_fraction) throw Skipped("a CPU has no SMs");
  if (parameters.layout == Layout::warp) throw Skipped("a CPU has no warps");
  if (parameters.op != Op::add || parameters.measure != Measure::throughput ||
      parameters.returned == Returned::used) {
    throw Skipped("a CPU supports only the throughput of add, with the returned value unused");
  }
  switch (parameters.type.value()) {
    case Type::u32: return std::make_unique<CpuFixture<std::uint32_t>>(context, parameters);
    case Type::u64: return std::make_unique<CpuFixture<std::uint64_t>>(context, parameters);
    case Type::f32: return std::make_unique<CpuFixture<float>>(context, parameters);
    case Type::f64: return std::make_unique<CpuFixture<double>>(context, parameters);
    default:
      throw Skipped(fmt::format("a CPU supports only u32, u64, f32 and f64, but got {}", *parameters.type));
  }
}

}  // namespace atombench::atomics
