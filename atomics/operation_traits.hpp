// One row of properties per operation. Kernel instantiation, the suites and verification follow from it. An
// operation also has a device definition (gpu/operations.cuh) and a host definition (replay.cpp).
#pragma once

#include <cstdint>
#include <initializer_list>

#include "core/record.hpp"

namespace atombench::atomics {

template <class Enum>
class EnumSet {
 public:
  constexpr EnumSet(std::initializer_list<Enum> values = {}) {
    for (const Enum value : values) bits_ |= get_bit(value);
  }

  [[nodiscard]] constexpr bool contains(Enum value) const { return (bits_ & get_bit(value)) != 0; }

 private:
  static constexpr std::uint64_t get_bit(Enum value) {
    return std::uint64_t{1} << static_cast<unsigned>(value);
  }

  std::uint64_t bits_ = 0;
};

// What the counters' sum after a timed launch is compared with.
enum class TimedCheck : std::uint8_t {
  none,
  operation_count,  // each operation increments a counter
  round_count,      // each round increments each counter, if threads keep their addresses
};

// The operands of a verification launch, chosen so that a lost operation changes a counter.
enum class OperandPattern : std::uint8_t { random, one, constant, wrap_limit, one_bit_set, one_bit_clear };

// Whether the counters start below or above every operand.
enum class InitialValue : std::uint8_t { low, high };

// For a swap: which of the operations on a counter determines its final value.
enum class SwapWinner : std::uint8_t { none, first, last };

// `generic`: gpu/kernel.cuh. The others have a kernel of their own.
enum class KernelKind : std::uint8_t { generic, bulk, async };

struct OperationTraits {
  EnumSet<Type> types;
  EnumSet<Space> spaces{Space::global, Space::shared, Space::cluster};
  TimedCheck timed_check = TimedCheck::none;
  OperandPattern operands = OperandPattern::random;
  InitialValue initial_value = InitialValue::low;
  SwapWinner swap_winner = SwapWinner::none;
  Implementation implementation = Implementation::native;  // in the source; the compiler may emit a CAS loop
  KernelKind kernel = KernelKind::generic;
  unsigned default_row_width = 1;       // elements per operation; only a bulk operation accepts others
  int min_architecture = 600;           // as __CUDA_ARCH__
  bool supports_remote_64_bit = false;  // on 64-bit integers in another block's shared memory
  bool is_throughput_only = false;      // compiled only with the returned value unused
  bool has_constant_address = false;    // the compiler sees that all threads use the first counter
};

constexpr OperationTraits get_operation_traits(Op op) {
  using enum OperandPattern;
  using enum TimedCheck;
  switch (op) {
    case Op::add:
      return {.types = {Type::u32, Type::u64, Type::f32, Type::f64, Type::half, Type::half2, Type::half8,
                        Type::bf16, Type::bf16x2, Type::bf16x8, Type::float2, Type::float4},
              .timed_check = operation_count,
              .operands = constant,
              .supports_remote_64_bit = true};
    case Op::min:
      return {.types = {Type::u32, Type::u64, Type::i32, Type::i64}, .initial_value = InitialValue::high};
    case Op::max: return {.types = {Type::u32, Type::u64, Type::i32, Type::i64}};
    case Op::bit_and:
      return {
          .types = {Type::u32, Type::u64}, .operands = one_bit_clear, .initial_value = InitialValue::high};
    case Op::bit_or: return {.types = {Type::u32, Type::u64}, .operands = one_bit_set};
    case Op::bit_xor: return {.types = {Type::u32, Type::u64}, .operands = OperandPattern::random};
    case Op::inc: return {.types = {Type::u32}, .timed_check = operation_count, .operands = wrap_limit};
    case Op::exchange:
      return {.types = {Type::u32, Type::u64, Type::b128},
              .swap_winner = SwapWinner::last,
              .supports_remote_64_bit = true};
    case Op::cas:
      return {.types = {Type::u32, Type::u64, Type::b128},
              .timed_check = round_count,
              .swap_winner = SwapWinner::first,
              .supports_remote_64_bit = true};
    case Op::cas_add:
      return {.types = {Type::f32, Type::f64},
              .timed_check = operation_count,
              .operands = constant,
              .implementation = Implementation::cas_loop};
    case Op::cas_max:
      return {.types = {Type::f32, Type::f64},
              .timed_check = round_count,
              .implementation = Implementation::cas_loop};
    case Op::non_atomic_add:
      return {.types = {Type::u32, Type::u64, Type::f32, Type::f64},
              .spaces = {Space::global, Space::shared},
              .timed_check = operation_count,
              .operands = constant,
              .implementation = Implementation::not_atomic,
              .is_throughput_only = true};
    case Op::merged_add:
      return {.types = {Type::u32},
              .spaces = {Space::global, Space::shared},
              .timed_check = operation_count,
              .operands = constant,
              .is_throughput_only = true,
              .has_constant_address = true};
    case Op::add_one:
      return {.types = {Type::u32},
              .spaces = {Space::global, Space::shared},
              .timed_check = operation_count,
              .operands = one,
              .is_throughput_only = true};
    case Op::bulk_add:
      return {.types = {Type::u32, Type::f32},
              .spaces = {Space::global},
              .timed_check = operation_count,
              .operands = constant,
              .kernel = KernelKind::bulk,
              .default_row_width = 32,
              .min_architecture = 900,
              .is_throughput_only = true};
    case Op::async_add:
      return {.types = {Type::u32, Type::u64},
              .spaces = {Space::cluster},
              .timed_check = operation_count,
              .operands = constant,
              .kernel = KernelKind::async,
              .min_architecture = 900,
              .supports_remote_64_bit = true,
              .is_throughput_only = true};
  }
  return {};
}

}  // namespace atombench::atomics
