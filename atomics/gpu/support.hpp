// Which kernel variants each architecture supports, and what they compile to.
#pragma once

#include <algorithm>

#include "atomics/gpu/kernel.hpp"
#include "atomics/operation_traits.hpp"
#include "atomics/type_traits.hpp"
#include "core/device.hpp"

namespace atombench::atomics {

// As __CUDA_ARCH__.
constexpr int get_min_architecture(Op op, Type type, Space space) {
  const int space_architecture = space == Space::cluster ? 900 : 600;
  return std::max({get_operation_traits(op).min_architecture, get_type_traits(type).min_architecture,
                   space_architecture});
}

// The launch bound that gives every variant full occupancy, and thus the same contention. Only the listed
// architectures run 2,048 threads per SM: others of the same generation run 1,536 (sm_101) or 1,024 (sm_107).
constexpr unsigned get_min_blocks_per_sm(int architecture) {
  const bool has_2048_threads = architecture <= 720 || architecture == 800 || architecture == 900 ||
                                architecture == 1000 || architecture == 1030;
  return has_2048_threads ? 2 : 1;
}

// Whether the operation is atomic on another block's shared memory. Where the hardware lacks the instruction,
// nvcc emits a non-atomic load and store.
constexpr bool is_remote_atomic(Op op, Type type) {
  if (is_scalar_integer(type, 8)) return get_operation_traits(op).supports_remote_64_bit;
  return !has_16_bit_lanes(type) || get_type_traits(type).lane_count == 1;
}

// Whether an intrinsic kernel is compiled.
constexpr bool is_supported(Op op, Type type, Space space) {
  const OperationTraits traits = get_operation_traits(op);
  return traits.types.contains(type) && traits.spaces.contains(space) &&
         (space == Space::global || !get_type_traits(type).is_global_only) &&
         (space != Space::cluster || is_remote_atomic(op, type));
}

// A kernel can count the attempts only of a CAS loop in its source.
constexpr bool counts_attempts(Op op) {
  return get_operation_traits(op).implementation == Implementation::cas_loop;
}

constexpr bool writes_reports(Op op, ResultUse use) {
  return use != ResultUse::ignored || counts_attempts(op);
}

KernelVariant get_kernel_variant(const Parameters& parameters);

// Throws Skipped if code for the architecture `code` does not contain the variant.
Kernel find_kernel(const KernelVariant& variant, Capability code);

// The same from sm_60 to sm_120; a test compares it with the SASS. In a cluster, it describes an operation on
// another block's memory.
Implementation get_implementation(const KernelVariant& variant);

}  // namespace atombench::atomics
