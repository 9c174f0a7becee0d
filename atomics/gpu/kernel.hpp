// The host interface of the atomics kernels: their arguments, and the registry of compiled variants.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>

#include "atomics/address_generators.hpp"

namespace atombench::atomics {

inline constexpr unsigned max_block_threads = 1024;
inline constexpr unsigned unrolled_rounds = 8;

// How the returned value is used. A chained operation depends on the value that the previous one returned.
enum class ResultUse : std::uint8_t { ignored, summed, chained };

// `intrinsic`: atomicAdd and the like, or the equivalent PTX.
enum class AtomicApi : std::uint8_t { intrinsic, atomic_ref };

// A `standard` kernel has the strided generator, and the random one with the type's size as a compile-time
// stride. `padded_random` has the random generator with a run-time stride.
enum class Addressing : std::uint8_t { standard, padded_random };

struct ThreadReport {
  unsigned checksum = 0;  // the sum of the 32-bit words returned
  unsigned attempts = 0;  // of an explicit CAS loop
  unsigned cycles = 0;    // overflows after more than a second, which no launch lasts
};

template <class Sum>
Sum sum_reports(std::span<const ThreadReport> reports, unsigned ThreadReport::* member) {
  Sum sum{};
  for (const ThreadReport& report : reports) sum += report.*member;
  return sum;
}

struct KernelArguments {
  AddressLayout addresses;
  unsigned rounds = 0;  // operations per thread
  std::byte* tables = nullptr;
  // A block's table in shared memory is filled with `fill_word` first, and copied to `tables` last.
  unsigned table_words = 0;
  unsigned fill_word = 0;
  const std::byte* operands = nullptr;
  unsigned operand_mask = 0;   // applied to the thread's index
  unsigned sequence_step = 0;  // added to OperationArguments::sequence after each operation
  unsigned zero = 0;           // opaque to the compiler
  ThreadReport* reports = nullptr;
  unsigned row_bytes = 0;  // of a bulk operation
};

struct KernelVariant {
  Op op{};
  Type type{};
  Space space{};
  ResultUse result_use = ResultUse::ignored;
  Scope scope = get_default_scope(space);
  Ordering ordering = Ordering::relaxed;
  AtomicApi api = AtomicApi::intrinsic;
  Addressing addressing = Addressing::standard;

  auto operator<=>(const KernelVariant&) const = default;
};

using Kernel = void (*)(KernelArguments);
using KernelRegistry = std::map<KernelVariant, Kernel>;

// Every compiled variant. On an architecture below get_min_architecture(), the kernel is empty.
const KernelRegistry& get_kernel_registry();

// Each has its own translation unit, so that they compile in parallel.
void register_async_kernels(KernelRegistry& registry);
void register_global_kernels(KernelRegistry& registry);
void register_shared_kernels(KernelRegistry& registry);
void register_cluster_kernels(KernelRegistry& registry);
void register_atomic_ref_kernels(KernelRegistry& registry);
void register_bulk_kernels(KernelRegistry& registry);

}  // namespace atombench::atomics
