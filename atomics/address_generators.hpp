// The counter that a thread accesses in each round. The kernels and the host replay use the same arithmetic.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>

#include "core/parameter_types.hpp"
#include "harness/random.hpp"

namespace atombench::atomics {

inline constexpr unsigned warp_threads = 32;
inline constexpr unsigned cluster_blocks = 8;                             // the maximum portable cluster size
inline constexpr std::uint64_t max_table_bytes = std::uint64_t{1} << 31;  // so that offsets fit in 32 bits

// In the other spaces, each block has its own table of counters.
__host__ __device__ constexpr bool has_single_table(Space space) {
  return space == Space::global || space == Space::host;
}

struct AddressLayout {
  Layout layout{};
  unsigned counter_count = 1;  // per table
  unsigned stride = 0;         // bytes between consecutive counters
  unsigned step = 0;           // counters by which a thread advances after each operation
  unsigned conflict_ways = 1;  // threads per bank, in Layout::bank

  [[nodiscard]] bool has_fixed_addresses() const { return layout != Layout::random && step == 0; }
};

struct CounterAddress {
  unsigned block_rank = 0;  // within a cluster
  unsigned offset = 0;      // bytes from the start of the table
};

struct ThreadIndex {
  Space space{};
  unsigned block = 0;
  unsigned block_threads = 1;
  unsigned thread = 0;  // within the block

  [[nodiscard]] __host__ __device__ unsigned get_grid_index() const {
    return (block * block_threads) + thread;
  }
};

// The first address is computed at run time, so the compiler cannot prove that it is uniform across a warp.
class StridedAddressGenerator {
 public:
  __host__ __device__ StridedAddressGenerator(const AddressLayout& addresses, const ThreadIndex& index)
      : address_{(index.block + 1) % cluster_blocks, get_first_counter(addresses, index) * addresses.stride},
        step_bytes_(addresses.step * addresses.stride),
        table_bytes_(addresses.counter_count * addresses.stride),
        wraps_(has_single_table(index.space)) {}

  __host__ __device__ CounterAddress next() {
    const CounterAddress address = address_;
    address_.offset += step_bytes_;
    // Shared-memory atomics leave no issue slots for this test, so their addresses never wrap.
    if (wraps_ && address_.offset >= table_bytes_) address_.offset -= table_bytes_;
    return address;
  }

 private:
  __host__ __device__ static unsigned get_first_counter(const AddressLayout& addresses,
                                                        const ThreadIndex& index) {
    const unsigned thread = has_single_table(index.space) ? index.get_grid_index() : index.thread;
    const unsigned counter =
        addresses.layout == Layout::warp ? thread / warp_threads : thread * addresses.conflict_ways;
    return (counter % addresses.counter_count) +
           (addresses.layout == Layout::bank ? counter / addresses.counter_count : 0);
  }

  CounterAddress address_;
  unsigned step_bytes_;
  unsigned table_bytes_;
  bool wraps_;
};

// A linear congruential generator: one instruction per draw. Only the high bits of the state are used.
class RandomAddressGenerator {
 public:
  __host__ __device__ RandomAddressGenerator(unsigned counter_count, unsigned stride,
                                             const ThreadIndex& index)
      : state_(static_cast<unsigned>(get_random_bits(Seed::samples, index.get_grid_index()))),
        counter_count_(counter_count),
        stride_(stride),
        is_cluster_(index.space == Space::cluster) {}

  __host__ __device__ CounterAddress next() {
    const unsigned block_rank = is_cluster_ ? draw_index(cluster_blocks) : 0;
    return {block_rank, draw_index(counter_count_) * stride_};
  }

 private:
  __host__ __device__ unsigned draw_index(unsigned count) {
    state_ = (state_ * 0x915F77F5U) + 1;
#ifdef __CUDA_ARCH__
    return __umulhi(state_, count);
#else
    return static_cast<unsigned>((std::uint64_t{state_} * count) >> 32);
#endif
  }

  unsigned state_;
  unsigned counter_count_;
  unsigned stride_;
  bool is_cluster_;
};

}  // namespace atombench::atomics
