// The kernel of the atomics benchmark. The atomic units bound it: shared memory executes one warp-wide add
// per cycle, which leaves issue slots for about three other instructions per atomic.
#pragma once

#include <cstring>

#include "atomics/gpu/kernel.hpp"
#include "atomics/gpu/operations.cuh"

namespace atombench::atomics {

__device__ inline unsigned* get_shared_table() {
  extern __shared__ uint4 aligned_table[];
  return reinterpret_cast<unsigned*>(aligned_table);
}

// A barrier for all threads that access a block's table.
template <Space space>
__device__ void synchronize_table() {
#if __CUDA_ARCH__ >= 900
  if constexpr (space == Space::cluster) {
    __cluster_barrier_arrive();
    __cluster_barrier_wait();
  }
#endif
  if constexpr (space == Space::shared) __syncthreads();
}

template <Space space>
__device__ void initialize_shared_table(const KernelArguments& arguments) {
#pragma unroll 1
  for (unsigned i = threadIdx.x; i < arguments.table_words; i += blockDim.x)
    get_shared_table()[i] = arguments.fill_word;
  synchronize_table<space>();
}

template <Space space>
__device__ void store_shared_table(const KernelArguments& arguments) {
  synchronize_table<space>();
  unsigned* const output =
      reinterpret_cast<unsigned*>(arguments.tables) + (blockIdx.x * arguments.table_words);
#pragma unroll 1
  for (unsigned i = threadIdx.x; i < arguments.table_words; i += blockDim.x)
    output[i] = get_shared_table()[i];
}

template <Space space>
__device__ void* get_counter_pointer(std::byte* global_table, CounterAddress address) {
  if constexpr (space == Space::global) {
    return global_table + address.offset;
  } else {
    void* const counter = reinterpret_cast<std::byte*>(get_shared_table()) + address.offset;
#if __CUDA_ARCH__ >= 900
    if constexpr (space == Space::cluster) return __cluster_map_shared_rank(counter, address.block_rank);
#endif
    return counter;
  }
}

// A value as 32-bit words.
template <class T>
struct Words {
  unsigned words[(sizeof(T) + 3) / 4] = {};

  __device__ explicit Words(const T& value) { memcpy(words, &value, sizeof(T)); }

  [[nodiscard]] __device__ T to_value() const {
    T value;
    memcpy(&value, words, sizeof(T));
    return value;
  }
};

// The first counter for every thread, visibly to the compiler.
struct ConstantAddressGenerator {
  __device__ static CounterAddress next() { return {}; }
};

template <class Body>
__device__ void repeat_unrolled(unsigned rounds, const Body& body) {
#pragma unroll 1
  for (unsigned remaining = rounds / unrolled_rounds; remaining > 0; --remaining) {
#pragma unroll
    for (unsigned k = 0; k < unrolled_rounds; ++k) body();
  }
#pragma unroll 1
  for (unsigned remaining = rounds % unrolled_rounds; remaining > 0; --remaining) body();
}

template <class Operation, Space space, ResultUse use, class Generator>
__device__ ThreadReport run_rounds(const KernelArguments& arguments, Generator generator,
                                   DeviceValue<Operation::type> operand) {
  using T = DeviceValue<Operation::type>;
  ThreadReport report;
  unsigned sequence = 0;
  const auto run_operation = [&] {
    T* const counter = static_cast<T*>(get_counter_pointer<space>(arguments.tables, generator.next()));
    const Words<T> returned(Operation::template apply<space>({counter, operand, sequence, report.attempts}));
    sequence += arguments.sequence_step;
    if constexpr (use == ResultUse::chained) {
      Words<T> next(operand);
      next.words[0] ^= returned.words[0] & arguments.zero;
      operand = next.to_value();
    }
    if constexpr (use != ResultUse::ignored) {
      for (const unsigned word : returned.words) report.checksum += word;
    }
  };

  if constexpr (use == ResultUse::chained) report.cycles = -static_cast<unsigned>(clock());
  repeat_unrolled(arguments.rounds, run_operation);
  if constexpr (use == ResultUse::chained) {
    // The condition makes clock() depend on the last returned value.
    if ((report.checksum & arguments.zero) == 0) report.cycles += static_cast<unsigned>(clock());
  }
  return report;
}

template <class Operation, Space space, ResultUse use, Addressing addressing>
__device__ ThreadReport dispatch_generator(const KernelArguments& arguments, const ThreadIndex& index) {
  using T = DeviceValue<Operation::type>;
  const AddressLayout& addresses = arguments.addresses;
  const T* const operands = reinterpret_cast<const T*>(arguments.operands);
  if constexpr (get_operation_traits(Operation::op).has_constant_address) {
    return run_rounds<Operation, space, use>(arguments, ConstantAddressGenerator{}, operands[0]);
  } else if constexpr (addressing == Addressing::padded_random) {
    return run_rounds<Operation, space, use>(
        arguments, RandomAddressGenerator(addresses.counter_count, addresses.stride, index),
        operands[index.get_grid_index() & arguments.operand_mask]);
  } else {
    const T operand = operands[index.get_grid_index() & arguments.operand_mask];
    if (addresses.layout == Layout::random) {
      return run_rounds<Operation, space, use>(
          arguments, RandomAddressGenerator(addresses.counter_count, sizeof(T), index), operand);
    }
    return run_rounds<Operation, space, use>(arguments, StridedAddressGenerator(addresses, index), operand);
  }
}

template <class Operation, Space space, ResultUse use, Addressing addressing>
__global__ void __launch_bounds__(max_block_threads, get_min_blocks_per_sm(compiled_architecture))
    atomic_kernel(KernelArguments arguments) {
  if constexpr (compiled_architecture >= get_min_architecture(Operation::op, Operation::type, space)) {
    if constexpr (space != Space::global) initialize_shared_table<space>(arguments);
    const ThreadIndex index{space, blockIdx.x, blockDim.x, threadIdx.x};
    const ThreadReport report = dispatch_generator<Operation, space, use, addressing>(arguments, index);
    if constexpr (writes_reports(Operation::op, use)) arguments.reports[index.get_grid_index()] = report;
    if constexpr (space != Space::global) store_shared_table<space>(arguments);
  }
}

}  // namespace atombench::atomics
