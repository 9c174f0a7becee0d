// Small verification launches whose operands expose a lost operation, and their replay on the host.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "atomics/gpu/kernel.hpp"
#include "atomics/launch_geometry.hpp"
#include "atomics/operation_traits.hpp"

namespace atombench::atomics {

// The inputs of a launch. Operands are the integers of Encoding.
struct LaunchSpec {
  LaunchGeometry geometry;
  unsigned rounds = 0;
  std::vector<std::uint64_t> operands;  // indexed by thread modulo size(), which is a power of two
  InitialValue initial_value = InitialValue::low;
  unsigned sequence_step = 0;  // see KernelArguments
};

// The specs use the same address generator as `layout`.
std::vector<LaunchSpec> make_verification_specs(const KernelVariant& variant, Layout layout,
                                                std::optional<unsigned> row_width = {});

// Throws CheckFailed unless some order of the spec's operations produces `tables` and returns values whose
// 32-bit words sum to `checksum`. The checksum is compared only if the order does not affect it.
void check_by_replay(const KernelVariant& variant, const LaunchSpec& spec, std::span<const std::byte> tables,
                     std::optional<unsigned> checksum);

// For each counter, the grid index of the thread of each operation on it.
std::vector<std::vector<unsigned>> list_threads_by_counter(const LaunchSpec& spec);

}  // namespace atombench::atomics
