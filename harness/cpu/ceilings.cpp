#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <numeric>

#include "harness/ceilings.hpp"
#include "harness/cpu/thread_pool.hpp"
#include "harness/cpu/vectorized.hpp"

namespace atombench {
namespace {

ATOMBENCH_VECTORIZED std::uint64_t sum_words(const std::uint64_t* words, std::size_t count) {
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < count; ++i) sum += words[i];
  return sum;
}

class ReadFixture final : public Fixture {
 public:
  explicit ReadFixture(ThreadPool& thread_pool) : thread_pool_(thread_pool) {
    thread_pool_.split({.count = count}, [&](int /*thread*/, IndexRange part) {
      std::iota(words_.get() + part.first, words_.get() + part.first + part.count, part.first);
    });
  }

  [[nodiscard]] LaunchPlan get_plan() const override {
    return {.input_bytes = count * sizeof(std::uint64_t)};
  }
  void reset() override { sum_ = 0; }

  void launch(IndexRange /*range*/) override {
    thread_pool_.split({.count = count}, [&](int /*thread*/, IndexRange part) {
      sum_ += sum_words(words_.get() + part.first, part.count);
    });
  }

  void verify(std::uint64_t /*units*/, Record& record) override {
    check_equal("the checksum of the words read", sum_.load(), count * (count - 1) / 2);
    record.timed_events = count;
    record.bytes = get_plan().input_bytes;
  }

 private:
  static constexpr std::uint64_t count = 1U << 25;
  ThreadPool& thread_pool_;
  // First touch puts each thread's part in the memory of its own NUMA node.
  std::unique_ptr<std::uint64_t[]> words_ = std::make_unique_for_overwrite<std::uint64_t[]>(count);
  std::atomic<std::uint64_t> sum_;
};

// Twelve 256-bit vectors: enough independent chains to fill two FMA pipes, and few enough for the registers.
template <class T>
constexpr std::size_t fma_chains = 384 / sizeof(T);

// Each step increments every chain. Returns the total number of increments.
template <class T>
ATOMBENCH_VECTORIZED std::uint64_t multiply_add(T one, std::uint64_t steps) {
  std::array<T, fma_chains<T>> chains;
  std::iota(chains.begin(), chains.end(), T{0});
  for (std::uint64_t step = 0; step < steps; ++step) {
    for (T& chain : chains) chain = std::fma(chain, one, one);
  }
  std::uint64_t total = 0;
  for (std::size_t k = 0; k < chains.size(); ++k) total += static_cast<std::uint64_t>(chains[k]) - k;
  return total;
}

template <class T>
class FmaFixture final : public Fixture {
 public:
  explicit FmaFixture(ThreadPool& thread_pool) : thread_pool_(thread_pool) {}

  // A float counts exactly up to 2^24.
  [[nodiscard]] LaunchPlan get_plan() const override {
    return {.units = 1U << 23, .launch_policy = LaunchPolicy::long_prefix, .initial_units = 1U << 14};
  }

  void reset() override { fma_count_ = 0; }

  void launch(IndexRange range) override {
    thread_pool_.run([&](int /*thread*/) { fma_count_ += multiply_add<T>(one_, range.count); });
  }

  void verify(std::uint64_t units, Record& record) override {
    check_equal("the FMA count", fma_count_.load(), units * fma_chains<T> * thread_pool_.size());
    record.timed_events = units * fma_chains<T> * thread_pool_.size();
    record.flops = 2 * units * fma_chains<T> * thread_pool_.size();
  }

 private:
  ThreadPool& thread_pool_;
  volatile T one_ = 1;
  std::atomic<std::uint64_t> fma_count_;
};

}  // namespace

std::unique_ptr<Fixture> make_cpu_read_fixture(const Context& context) {
  return std::make_unique<ReadFixture>(*context.thread_pool);
}

std::unique_ptr<Fixture> make_cpu_fma_fixture(const Context& context, Type type) {
  if (type == Type::f32) return std::make_unique<FmaFixture<float>>(*context.thread_pool);
  return std::make_unique<FmaFixture<double>>(*context.thread_pool);
}

}  // namespace atombench
