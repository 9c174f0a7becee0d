// Compare-and-swap and exchange, relaxed and at device scope with every toolkit.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>

#include "core/parameter_types.hpp"

#ifdef __clang__  // clang-tidy parses this file, and lacks nvcc's 128-bit atomics
// NOLINTBEGIN(readability-identifier-naming)
__device__ ulonglong2 atomicCAS(ulonglong2*, ulonglong2, ulonglong2);
__device__ ulonglong2 atomicExch(ulonglong2*, ulonglong2);
// NOLINTEND(readability-identifier-naming)
#endif

namespace atombench::atomics {

template <Space space, class T>
__device__ T compare_and_swap(T* counter, T expected, T desired) {
  return atomicCAS(counter, expected, desired);
}

template <Space space, class T>
__device__ T exchange_value(T* counter, T desired) {
  return atomicExch(counter, desired);
}

// nvcc 13.1 and 13.2 reject the 128-bit atomicExch on another block's memory. From sm_100, 13.2 also compiles
// it and atomicCAS at system scope. The overloads below use PTX, whose default scope is the device.
#if CUDART_VERSION >= 13010 && !defined(__clang__)

template <Space space>
struct PtxSpace {
  static constexpr char opcode[] = "atom";
  __device__ static std::size_t get_address(void* counter) { return reinterpret_cast<std::size_t>(counter); }
};

template <>
struct PtxSpace<Space::global> {
  static constexpr char opcode[] = "atom.global";
  __device__ static std::size_t get_address(void* counter) { return __cvta_generic_to_global(counter); }
};

template <Space space, class T>
  requires(space != Space::shared)  // shared-memory instructions have no scope
__device__ T compare_and_swap(T* counter, T expected, T desired) {
  const std::size_t address = PtxSpace<space>::get_address(counter);
  T old;
  if constexpr (sizeof(T) == 4) {
    asm volatile("%1.cas.b32 %0, [%2], %3, %4;"
                 : "=r"(old)
                 : "C"(PtxSpace<space>::opcode), "l"(address), "r"(expected), "r"(desired)
                 : "memory");
  } else if constexpr (sizeof(T) == 8) {
    asm volatile("%1.cas.b64 %0, [%2], %3, %4;"
                 : "=l"(old)
                 : "C"(PtxSpace<space>::opcode), "l"(address), "l"(expected), "l"(desired)
                 : "memory");
  } else {
    asm volatile(
        "{ .reg .b128 old, expected, desired; mov.b128 expected, {%4, %5}; mov.b128 desired, {%6, %7};"
        "  %2.cas.b128 old, [%3], expected, desired; mov.b128 {%0, %1}, old; }"
        : "=l"(old.x), "=l"(old.y)
        : "C"(PtxSpace<space>::opcode), "l"(address), "l"(expected.x), "l"(expected.y), "l"(desired.x),
          "l"(desired.y)
        : "memory");
  }
  return old;
}

template <Space space, class T>
  requires(space != Space::shared && sizeof(T) == 16)
__device__ T exchange_value(T* counter, T desired) {
  T old;
  asm volatile(
      "{ .reg .b128 old, desired; mov.b128 desired, {%4, %5};"
      "  %2.exch.b128 old, [%3], desired; mov.b128 {%0, %1}, old; }"
      : "=l"(old.x), "=l"(old.y)
      : "C"(PtxSpace<space>::opcode), "l"(PtxSpace<space>::get_address(counter)), "l"(desired.x),
        "l"(desired.y)
      : "memory");
  return old;
}

#endif

}  // namespace atombench::atomics
