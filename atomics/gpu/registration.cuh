// Instantiates the kernel variants that the operation and type traits describe.
#pragma once

#include "atomics/gpu/kernel.cuh"

namespace atombench::atomics {

template <class Operation, Space space, ResultUse use, Addressing addressing = Addressing::standard>
void register_kernel(KernelRegistry& registry) {
  KernelVariant variant = Operation::get_variant(space, use);
  variant.addressing = addressing;
  registry.emplace(variant, atomic_kernel<Operation, space, use, addressing>);
}

template <class Operation, Space space>
void register_result_uses(KernelRegistry& registry) {
  register_kernel<Operation, space, ResultUse::ignored>(registry);
  if constexpr (!get_operation_traits(Operation::op).is_throughput_only) {
    register_kernel<Operation, space, ResultUse::summed>(registry);
    register_kernel<Operation, space, ResultUse::chained>(registry);
  }
}

template <class Operation, Space space>
void register_intrinsic(KernelRegistry& registry) {
  register_result_uses<Operation, space>(registry);
  if constexpr (!get_operation_traits(Operation::op).has_constant_address) {
    register_kernel<Operation, space, ResultUse::ignored, Addressing::padded_random>(registry);
  }
}

// Iterates over the types at compile time.
template <Space space, Op op, int index = 0>
void register_types(KernelRegistry& registry) {
  constexpr auto type = static_cast<Type>(index);
  if constexpr (!get_name(type).empty()) {
    if constexpr (get_operation_traits(op).kernel == KernelKind::generic && is_supported(op, type, space))
      register_intrinsic<IntrinsicOperation<op, type>, space>(registry);
    register_types<space, op, index + 1>(registry);
  }
}

// Iterates over the operations at compile time.
template <Space space, int index = 0>
void register_operations(KernelRegistry& registry) {
  constexpr auto op = static_cast<Op>(index);
  if constexpr (!get_name(op).empty()) {
    register_types<space, op>(registry);
    register_operations<space, index + 1>(registry);
  }
}

}  // namespace atombench::atomics
