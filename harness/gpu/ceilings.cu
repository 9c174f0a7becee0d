#include <algorithm>
#include <numeric>

#include "harness/ceilings.hpp"
#include "harness/gpu/grid.cuh"

namespace atombench {
namespace {

constexpr unsigned read_threads = 512;
constexpr unsigned read_depth = 8;  // 16-byte loads in flight per thread

// Bound by memory bandwidth. Blocks are short, so the hardware balances them over the SMs.
__global__ void __launch_bounds__(read_threads)
    sum_words(const uint4* words, std::size_t count, unsigned* sums) {
  const std::size_t first = (std::size_t{blockIdx.x} * read_threads * read_depth) + threadIdx.x;
  uint4 loaded[read_depth];
#pragma unroll
  for (unsigned k = 0; k < read_depth; ++k) {
    const std::size_t index = first + (std::size_t{k} * read_threads);
    loaded[k] = index < count ? __ldg(words + index) : uint4{};
  }
  unsigned sum = 0;
#pragma unroll
  for (const uint4& four : loaded) sum += four.x + four.y + four.z + four.w;
  for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_xor_sync(~0U, sum, distance);
  if (threadIdx.x % 32 == 0) atomicAdd(sums + (get_grid_thread_index() / 32 * 33 % checksum_words), sum);
}

// Pseudo-random words, since a GPU may transfer zeros faster. Odd multiples have a known sum.
constexpr unsigned word_factor = 0x9E3779B1;

__global__ void fill_words(unsigned* words, std::size_t count) {
  for (std::uint64_t i = get_grid_thread_index(); i < count; i += get_grid_thread_count()) {
    words[i] = static_cast<unsigned>((2 * i) + 3) * word_factor;
  }
}

class ReadFixture final : public Fixture {
 public:
  explicit ReadFixture(const Context& context) : context_(context) {
    fill_words<<<get_grid_stride_block_count(context, count), block_threads, 0, context.stream>>>(
        words_.data(), count);
    check_launch("fill_words");
  }

  [[nodiscard]] LaunchPlan get_plan() const override { return {.input_bytes = words_.bytes()}; }
  void reset() override { sums_.clear(context_.stream); }
  void launch(IndexRange /*range*/) override { read_words(context_, words_, sums_.data()); }

  void verify(std::uint64_t /*units*/, Record& record) override {
    const std::vector<unsigned> sums = sums_.to_host();
    check_equal("the checksum of the words read", std::reduce(sums.begin(), sums.end()),
                static_cast<unsigned>(count * (count + 2) * word_factor));
    record.timed_events = count;
    record.bytes = words_.bytes();
  }

 private:
  static constexpr std::size_t count = std::size_t{1} << 28;  // the size of the histograms' input
  const Context& context_;
  DeviceBuffer<unsigned> words_{count};
  DeviceBuffer<unsigned> sums_{checksum_words};
};

constexpr unsigned fma_chains = 8;
constexpr unsigned fma_depth = 64;  // FMAs per chain and round, unrolled to amortize the loop overhead

// Bound by the FMA units. Each step increments a chain, so its final value gives the step count.
template <class T>
__global__ void multiply_add(T* totals, T one, unsigned rounds) {
  T chains[fma_chains];
#pragma unroll
  for (unsigned k = 0; k < fma_chains; ++k) chains[k] = static_cast<T>(k + threadIdx.x);
#pragma unroll 1
  for (unsigned round = 0; round < rounds; ++round) {
#pragma unroll
    for (unsigned step = 0; step < fma_depth * fma_chains; ++step) {
      chains[step % fma_chains] = fma(chains[step % fma_chains], one, T{1});
    }
  }
  T total = 0;
#pragma unroll
  for (unsigned k = 0; k < fma_chains; ++k) total += chains[k] - static_cast<T>(k + threadIdx.x);
  totals[get_grid_thread_index()] = total;
}

template <class T>
class FmaFixture final : public Fixture {
 public:
  explicit FmaFixture(const Context& context) : context_(context), blocks_(context.device.sms.value() * 8) {}

  // A float counts exactly up to 2^24.
  [[nodiscard]] LaunchPlan get_plan() const override {
    return {.units = 1U << 14, .launch_policy = LaunchPolicy::prefix};
  }

  void launch(IndexRange range) override {
    multiply_add<<<blocks_, block_threads, 0, context_.stream>>>(totals_.data(), T{1},
                                                                 static_cast<unsigned>(range.count));
    check_launch("multiply_add");
  }

  void verify(std::uint64_t units, Record& record) override {
    const std::uint64_t steps = units * fma_depth * fma_chains;
    for (const T total : totals_.to_host())
      check_equal("the FMA count of a thread", total, static_cast<T>(steps));
    record.timed_events = steps * totals_.size();
    record.flops = 2 * steps * totals_.size();
  }

 private:
  const Context& context_;
  unsigned blocks_;
  DeviceBuffer<T> totals_{std::size_t{blocks_} * block_threads};
};

}  // namespace

void read_words(const Context& context, const DeviceBuffer<unsigned>& words, unsigned* checksum) {
  const std::size_t count = words.size() / 4;
  constexpr std::size_t per_block = std::size_t{read_threads} * read_depth;
  const auto blocks = static_cast<unsigned>(std::max<std::size_t>(1, (count + per_block - 1) / per_block));
  sum_words<<<blocks, read_threads, 0, context.stream>>>(reinterpret_cast<const uint4*>(words.data()), count,
                                                         checksum);
  check_launch("sum_words");
}

std::unique_ptr<Fixture> make_gpu_read_fixture(const Context& context) {
  return std::make_unique<ReadFixture>(context);
}

std::unique_ptr<Fixture> make_gpu_fma_fixture(const Context& context, Type type) {
  if (type == Type::f32) return std::make_unique<FmaFixture<float>>(context);
  return std::make_unique<FmaFixture<double>>(context);
}

}  // namespace atombench
