// red.async: adds to another block's shared memory, whose completion an mbarrier in that block counts in
// bytes. The SM-to-SM network bounds it.
#pragma once

#include "atomics/gpu/kernel.cuh"

namespace atombench::atomics {

// An mbarrier tracks fewer than 2^20 pending bytes, so the cluster synchronizes after this many rounds.
inline constexpr unsigned async_batch_rounds = 64;
static_assert(sizeof(Uint64) * async_batch_rounds * max_block_threads < 1U << 20);

// An mbarrier in the block's shared memory. One thread uses it.
class TransactionBarrier {
 public:
  __device__ explicit TransactionBarrier(unsigned shared_address) : address_(shared_address) {}

  __device__ void initialize() const {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;" ::"r"(address_) : "memory");
    asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
  }

  // The current phase completes after `bytes`, some of which may have arrived already.
  __device__ void expect_bytes(unsigned bytes) const {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(address_), "r"(bytes)
                 : "memory");
  }

  __device__ void wait_for_phase() {
    constexpr long long timeout_cycles = 1LL << 32;  // about 2 s: longer than any preemption
    const long long start = clock64();
    while (!is_phase_complete()) {
      if (clock64() - start > timeout_cycles) __trap();
    }
    parity_ ^= 1;
  }

 private:
  [[nodiscard]] __device__ bool is_phase_complete() const {
    unsigned is_complete = 0;  // NOLINT(misc-const-correctness): the assembly writes it
    asm volatile(
        "{ .reg .pred p; mbarrier.try_wait.parity.acquire.cluster.shared::cta.b64 p, [%1], %2;"
        "  selp.u32 %0, 1, 0, p; }"
        : "=r"(is_complete)
        : "r"(address_), "r"(parity_)
        : "memory");
    return is_complete != 0;
  }

  unsigned address_;
  unsigned parity_ = 0;
};

__device__ inline unsigned map_to_block(unsigned shared_address, unsigned block_rank) {
  unsigned address = 0;  // NOLINT(misc-const-correctness): the assembly writes it
  asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(address) : "r"(shared_address), "r"(block_rank));
  return address;
}

__device__ inline void add_async(unsigned counter, unsigned operand, unsigned barrier) {
  asm volatile(
      "red.async.relaxed.cluster.shared::cluster.mbarrier::complete_tx::bytes.add.u32 [%0], %1, [%2];" ::"r"(
          counter),
      "r"(operand), "r"(barrier)
      : "memory");
}

__device__ inline void add_async(unsigned counter, Uint64 operand, unsigned barrier) {
  asm volatile(
      "red.async.relaxed.cluster.shared::cluster.mbarrier::complete_tx::bytes.add.u64 [%0], %1, [%2];" ::"r"(
          counter),
      "l"(operand), "r"(barrier)
      : "memory");
}

// Each block adds to the next block's table, so each receives as many bytes as it sends. The mbarrier follows
// the table.
template <Op op, Type type, Space space>
__global__ void __launch_bounds__(max_block_threads, get_min_blocks_per_sm(compiled_architecture))
    async_atomic_kernel(KernelArguments arguments) {
  if constexpr (compiled_architecture >= get_min_architecture(op, type, space)) {
    using T = DeviceValue<type>;
    const auto table = static_cast<unsigned>(__cvta_generic_to_shared(get_shared_table()));
    const unsigned barrier_address = table + (4 * arguments.table_words);
    TransactionBarrier barrier(barrier_address);
    if (threadIdx.x == 0) barrier.initialize();
    initialize_shared_table<space>(arguments);

    StridedAddressGenerator generator(arguments.addresses, {space, blockIdx.x, blockDim.x, threadIdx.x});
    const unsigned target_rank = StridedAddressGenerator(generator).next().block_rank;
    const unsigned target_table = map_to_block(table, target_rank);
    const unsigned target_barrier = map_to_block(barrier_address, target_rank);
    const T operand = *reinterpret_cast<const T*>(arguments.operands);
    for (unsigned first_round = 0; first_round < arguments.rounds; first_round += async_batch_rounds) {
      const unsigned rounds = min(async_batch_rounds, arguments.rounds - first_round);
      if (threadIdx.x == 0) barrier.expect_bytes(rounds * blockDim.x * sizeof(T));
      __syncwarp();
      repeat_unrolled(rounds,
                      [&] { add_async(target_table + generator.next().offset, operand, target_barrier); });
      if (threadIdx.x == 0) barrier.wait_for_phase();
      __syncwarp();
      synchronize_table<space>();  // no block sends the next batch before its target's phase is complete
    }
    store_shared_table<space>(arguments);
  }
}

template <Type type>
void register_async_add(KernelRegistry& registry) {
  registry.emplace(KernelVariant{Op::async_add, type, Space::cluster},
                   async_atomic_kernel<Op::async_add, type, Space::cluster>);
}

}  // namespace atombench::atomics
