// cp.reduce.async.bulk: the TMA unit adds a row in shared memory to a row in global memory. The TMA's issue
// rate bounds short rows, and the L2's sector rate long ones.
#pragma once

#include "atomics/gpu/kernel.cuh"

namespace atombench::atomics {

template <Type type>
__device__ void add_row(std::byte* destination, unsigned shared_source, unsigned bytes) {
  const std::size_t address = __cvta_generic_to_global(destination);
  if constexpr (type == Type::u32) {  // NOLINT(bugprone-branch-clone): the assembly differs
    asm volatile("cp.reduce.async.bulk.global.shared::cta.bulk_group.add.u32 [%0], [%1], %2;" ::"l"(address),
                 "r"(shared_source), "r"(bytes)
                 : "memory");
  } else {
    static_assert(type == Type::f32);
    asm volatile("cp.reduce.async.bulk.global.shared::cta.bulk_group.add.f32 [%0], [%1], %2;" ::"l"(address),
                 "r"(shared_source), "r"(bytes)
                 : "memory");
  }
}

// The instruction executes once per warp, so a block has one thread.
template <Op op, Type type, Space space>
__global__ void bulk_atomic_kernel(KernelArguments arguments) {
  if constexpr (compiled_architecture >= get_min_architecture(op, type, space)) {
    auto* const row = reinterpret_cast<uint4*>(get_shared_table());
    const uint4 operand = *reinterpret_cast<const uint4*>(arguments.operands);
    for (unsigned i = 0; i < arguments.row_bytes / sizeof(uint4); ++i) row[i] = operand;
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");  // makes the row visible to the TMA

    const auto source = static_cast<unsigned>(__cvta_generic_to_shared(row));
    const auto add_rows = [&](auto generator) {
      repeat_unrolled(arguments.rounds, [&] {
        add_row<type>(arguments.tables + generator.next().offset, source, arguments.row_bytes);
      });
    };
    const AddressLayout& addresses = arguments.addresses;
    const ThreadIndex index{space, blockIdx.x, 1, 0};
    if (addresses.layout == Layout::random) {
      add_rows(RandomAddressGenerator(addresses.counter_count, addresses.stride, index));
    } else {
      add_rows(StridedAddressGenerator(addresses, index));
    }
    asm volatile("cp.async.bulk.commit_group;" ::: "memory");
    asm volatile("cp.async.bulk.wait_group 0;" ::: "memory");
  }
}

template <Type type>
void register_bulk_add(KernelRegistry& registry) {
  registry.emplace(KernelVariant{Op::bulk_add, type, Space::global},
                   bulk_atomic_kernel<Op::bulk_add, type, Space::global>);
}

}  // namespace atombench::atomics
