// The device definition of each operation, as a policy of the kernel in kernel.cuh.
#pragma once

#include <cstdint>
#include <type_traits>

#include "atomics/gpu/support.hpp"
#include "atomics/gpu/swaps.cuh"

namespace atombench::atomics {

#ifdef __CUDA_ARCH__
inline constexpr int compiled_architecture = __CUDA_ARCH__;
#else
inline constexpr int compiled_architecture = 0;
#endif

using Uint64 = unsigned long long;  // the parameter type of CUDA's 64-bit atomics

// The C++ type of a counter. 16-bit floats are represented by their bits.
template <Type type>
struct DeviceType;
// clang-format off
template <> struct DeviceType<Type::u32> : std::type_identity<unsigned> {};
template <> struct DeviceType<Type::u64> : std::type_identity<Uint64> {};
template <> struct DeviceType<Type::i32> : std::type_identity<int> {};
template <> struct DeviceType<Type::i64> : std::type_identity<long long> {};
template <> struct DeviceType<Type::b128> : std::type_identity<ulonglong2> {};
template <> struct DeviceType<Type::f32> : std::type_identity<float> {};
template <> struct DeviceType<Type::float2> : std::type_identity<float2> {};
template <> struct DeviceType<Type::float4> : std::type_identity<float4> {};
template <> struct DeviceType<Type::f64> : std::type_identity<double> {};
template <> struct DeviceType<Type::half> : std::type_identity<std::uint16_t> {};
template <> struct DeviceType<Type::half2> : std::type_identity<unsigned> {};
template <> struct DeviceType<Type::bf16> : std::type_identity<std::uint16_t> {};
template <> struct DeviceType<Type::bf16x2> : std::type_identity<unsigned> {};
template <> struct DeviceType<Type::half8> : std::type_identity<uint4> {};
template <> struct DeviceType<Type::bf16x8> : std::type_identity<uint4> {};
// clang-format on

template <Type type>
using DeviceValue = DeviceType<type>::type;

template <class T>
struct OperationArguments {
  T* counter;
  T operand;
  unsigned sequence;  // rises with each round of a timed launch, for operations whose operand must change
  unsigned& attempts;
};

// cuda_fp16.h resolves the address space at run time, which costs a branch and forces a returned value.
#define ATOMBENCH_ADD_16_BIT(suffix, constraint)                                           \
  if constexpr (space == Space::global) {                                                  \
    asm volatile("atom.global.add.noftz." suffix " %0, [%1], %2;"                          \
                 : "=" constraint(old)                                                     \
                 : "l"(__cvta_generic_to_global(arguments.counter)), constraint(operand)); \
  } else if constexpr (space == Space::shared) {                                           \
    asm volatile("atom.shared.add.noftz." suffix " %0, [%1], %2;"                          \
                 : "=" constraint(old)                                                     \
                 : "l"(__cvta_generic_to_shared(arguments.counter)), constraint(operand)); \
  } else {                                                                                 \
    asm volatile("atom.add.noftz." suffix " %0, [%1], %2;"                                 \
                 : "=" constraint(old)                                                     \
                 : "l"(arguments.counter), constraint(operand));                           \
  }

// A 16-bit counter would saturate, after which a CAS loop on it never retries. So the sign alternates.
__device__ inline unsigned get_sign_mask(unsigned sequence) { return (sequence & 1) * 0x80008000U; }

template <Type type, Space space>
__device__ DeviceValue<type> add_16_bit(const OperationArguments<DeviceValue<type>>& arguments) {
  const DeviceValue<type> operand = arguments.operand ^ get_sign_mask(arguments.sequence);
  DeviceValue<type> old = 0;
  if constexpr (type == Type::half) {  // NOLINT(bugprone-branch-clone): the assembly differs
    ATOMBENCH_ADD_16_BIT("f16", "h")
  } else if constexpr (type == Type::bf16) {
    ATOMBENCH_ADD_16_BIT("bf16", "h")
  } else if constexpr (type == Type::half2) {
    ATOMBENCH_ADD_16_BIT("f16x2", "r")
  } else {
    ATOMBENCH_ADD_16_BIT("bf16x2", "r")
  }
  return old;
}

#undef ATOMBENCH_ADD_16_BIT

#define ATOMBENCH_ADD_8_LANES(suffix)                                                          \
  asm volatile("atom.global.add.noftz.v4." suffix " {%0, %1, %2, %3}, [%4], {%5, %6, %7, %8};" \
               : "=r"(old.x), "=r"(old.y), "=r"(old.z), "=r"(old.w)                            \
               : "l"(__cvta_generic_to_global(arguments.counter)), "r"(operand.x ^ signs),     \
                 "r"(operand.y ^ signs), "r"(operand.z ^ signs), "r"(operand.w ^ signs));

// Eight 16-bit lanes in global memory. Each lane is atomic separately.
template <Type type>
__device__ uint4 add_8_lanes(const OperationArguments<uint4>& arguments) {
  const uint4 operand = arguments.operand;
  const unsigned signs = get_sign_mask(arguments.sequence);
  uint4 old{};
  if constexpr (type == Type::half8) {  // NOLINT(bugprone-branch-clone): the assembly differs
    ATOMBENCH_ADD_8_LANES("f16x2")
  } else {
    ATOMBENCH_ADD_8_LANES("bf16x2")
  }
  return old;
}

#undef ATOMBENCH_ADD_8_LANES

// Replaces the counter by update(counter), with the CAS loop of the CUDA Programming Guide.
template <Space space, class T, class Update>
__device__ T run_cas_loop(const OperationArguments<T>& arguments, Update update) {
  using Bits = std::conditional_t<sizeof(T) == 4, unsigned, Uint64>;
  auto* const counter = reinterpret_cast<Bits*>(arguments.counter);
  Bits observed = *static_cast<volatile Bits*>(counter);
  while (true) {
    const Bits expected = observed;
    const T old = __builtin_bit_cast(T, expected);
    observed = compare_and_swap<space>(counter, expected, __builtin_bit_cast(Bits, update(old)));
    ++arguments.attempts;
    if (observed == expected) return old;
  }
}

// Swaps `sequence` for `sequence + operand`, so that a thread with its own counter always succeeds.
template <Space space, class T>
__device__ T increment_by_cas(const OperationArguments<T>& arguments) {
  if constexpr (sizeof(T) == 16) {
    return compare_and_swap<space>(
        arguments.counter, T{arguments.sequence, arguments.sequence},
        T{arguments.sequence + arguments.operand.x, arguments.sequence + arguments.operand.y});
  } else {
    return compare_and_swap<space>(arguments.counter, T{arguments.sequence},
                                   arguments.sequence + arguments.operand);
  }
}

// Relaxed operations at the default scope of the memory space, through CUDA's intrinsics.
template <Op operation, Type value_type>
struct IntrinsicOperation {
  static constexpr Op op = operation;
  static constexpr Type type = value_type;
  using T = DeviceValue<type>;

  static KernelVariant get_variant(Space space, ResultUse use) { return {op, type, space, use}; }

  template <Space space>
  __device__ static T apply(const OperationArguments<T>& arguments) {
    if constexpr (get_type_traits(type).lane_count == 8) {
      return add_8_lanes<type>(arguments);
    } else if constexpr (has_16_bit_lanes(type)) {
      return add_16_bit<type, space>(arguments);
    } else if constexpr (op == Op::add || op == Op::merged_add) {
      return atomicAdd(arguments.counter, arguments.operand);
    } else if constexpr (op == Op::add_one) {
      return atomicAdd(arguments.counter, T{1});
    } else if constexpr (op == Op::min) {
      return atomicMin(arguments.counter, arguments.operand);
    } else if constexpr (op == Op::max) {
      return atomicMax(arguments.counter, arguments.operand);
    } else if constexpr (op == Op::bit_and) {
      return atomicAnd(arguments.counter, arguments.operand);
    } else if constexpr (op == Op::bit_or) {
      return atomicOr(arguments.counter, arguments.operand);
    } else if constexpr (op == Op::bit_xor) {
      return atomicXor(arguments.counter, arguments.operand);
    } else if constexpr (op == Op::inc) {
      return atomicInc(arguments.counter, arguments.operand);
    } else if constexpr (op == Op::exchange) {
      return exchange_value<space>(arguments.counter, arguments.operand);
    } else if constexpr (op == Op::cas) {
      return increment_by_cas<space>(arguments);
    } else if constexpr (op == Op::cas_add) {
      return run_cas_loop<space>(arguments, [&](T old) { return old + arguments.operand; });
    } else if constexpr (op == Op::cas_max) {
      return run_cas_loop<space>(arguments,
                                 [&](T old) { return fmax(old, arguments.operand + arguments.sequence); });
    } else {
      static_assert(op == Op::non_atomic_add);
      const T old = *arguments.counter;
      *arguments.counter = old + arguments.operand;
      return old;
    }
  }
};

}  // namespace atombench::atomics
