// Compiled for several architectures and disassembled, but never run.
#include "atomics/gpu/async_kernel.cuh"
#include "atomics/gpu/atomic_ref.cuh"
#include "atomics/gpu/bulk_kernel.cuh"
#include "atomics/gpu/registration.cuh"

namespace atombench::atomics {

template <Op op, Type type, Space space>
void register_throughput_kernel(KernelRegistry& registry) {
  if constexpr (is_supported(op, type, space))
    register_kernel<IntrinsicOperation<op, type>, space, ResultUse::ignored>(registry);
}

template <Op op, Type... types>
void register_throughput_kernels(KernelRegistry& registry) {
  (register_throughput_kernel<op, types, Space::global>(registry), ...);
  (register_throughput_kernel<op, types, Space::shared>(registry), ...);
}

template <Type... types>
void register_all_adds(KernelRegistry& registry) {
  (register_result_uses<IntrinsicOperation<Op::add, types>, Space::global>(registry), ...);
  (register_result_uses<IntrinsicOperation<Op::add, types>, Space::shared>(registry), ...);
  (register_result_uses<IntrinsicOperation<Op::add, types>, Space::cluster>(registry), ...);
}

template <Scope scope, Ordering ordering>
void register_ordered_add(KernelRegistry& registry) {
  register_kernel<AtomicRefOperation<Op::add, Type::u32, scope, ordering>, Space::global, ResultUse::ignored>(
      registry);
}

void register_representative_kernels(KernelRegistry& registry) {
  register_bulk_add<Type::f32>(registry);
  register_all_adds<Type::u32, Type::u64, Type::f32, Type::half>(registry);
  register_throughput_kernels<Op::add, Type::f64, Type::bf16, Type::half2, Type::half8, Type::bf16x8,
                              Type::float4>(registry);
  register_throughput_kernels<Op::max, Type::u32, Type::u64, Type::i32, Type::i64>(registry);
  register_async_add<Type::u32>(registry);
  register_throughput_kernels<Op::bit_or, Type::u32>(registry);
  register_throughput_kernels<Op::exchange, Type::u32, Type::b128>(registry);
  register_throughput_kernels<Op::cas, Type::u64>(registry);
  register_throughput_kernels<Op::cas_add, Type::f32>(registry);
  register_throughput_kernels<Op::non_atomic_add, Type::u32>(registry);
  register_throughput_kernels<Op::merged_add, Type::u32>(registry);
  register_throughput_kernels<Op::add_one, Type::u32>(registry);
  register_kernel<IntrinsicOperation<Op::add, Type::u32>, Space::global, ResultUse::ignored,
                  Addressing::padded_random>(registry);
  register_ordered_add<Scope::system, Ordering::seq_cst>(registry);
  register_ordered_add<Scope::device, Ordering::acquire>(registry);
  register_ordered_add<Scope::device, Ordering::release>(registry);
}

}  // namespace atombench::atomics
