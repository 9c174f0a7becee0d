// Operations with an explicit scope and memory order, through cuda::atomic_ref.
#pragma once

#include <cuda/atomic>

#include "atomics/gpu/operations.cuh"

namespace atombench::atomics {

constexpr cuda::thread_scope to_thread_scope(Scope scope) {
  switch (scope) {
    case Scope::block: return cuda::thread_scope_block;
    case Scope::device: return cuda::thread_scope_device;
    case Scope::system: return cuda::thread_scope_system;
  }
  return {};
}

constexpr cuda::memory_order to_memory_order(Ordering ordering) {
  switch (ordering) {
    case Ordering::relaxed: return cuda::memory_order_relaxed;
    case Ordering::acquire: return cuda::memory_order_acquire;
    case Ordering::release: return cuda::memory_order_release;
    case Ordering::acq_rel: return cuda::memory_order_acq_rel;
    case Ordering::seq_cst: return cuda::memory_order_seq_cst;
  }
  return {};
}

template <Op operation, Type value_type, Scope scope, Ordering ordering>
struct AtomicRefOperation {
  static constexpr Op op = operation;
  static constexpr Type type = value_type;
  using T = DeviceValue<type>;

  static KernelVariant get_variant(Space space, ResultUse use) {
    return {op, type, space, use, scope, ordering, AtomicApi::atomic_ref};
  }

  template <Space space>
  __device__ static T apply(const OperationArguments<T>& arguments) {
    constexpr cuda::memory_order order = to_memory_order(ordering);
    const cuda::atomic_ref<T, to_thread_scope(scope)> counter(*arguments.counter);
    if constexpr (op == Op::add) {
      return counter.fetch_add(arguments.operand, order);
    } else {
      static_assert(op == Op::cas);
      T observed = arguments.sequence;
      counter.compare_exchange_strong(observed, arguments.sequence + arguments.operand, order);
      return observed;
    }
  }
};

}  // namespace atombench::atomics
