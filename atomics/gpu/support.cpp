#include "atomics/gpu/support.hpp"

#include <fmt/format.h>

#include "core/ordering_baseline.hpp"
#include "harness/case.hpp"

namespace atombench::atomics {
namespace {

ResultUse get_result_use(const Parameters& parameters) {
  if (parameters.measure != Measure::throughput) return ResultUse::chained;
  return parameters.returned == Returned::used ? ResultUse::summed : ResultUse::ignored;
}

// Pinned host memory is in the global address space, so it needs no kernels of its own.
void register_host_memory_kernels(KernelRegistry& registry) {
  for (const Scope scope : {Scope::device, Scope::system}) {
    for (const ResultUse use : {ResultUse::ignored, ResultUse::summed, ResultUse::chained}) {
      KernelVariant variant{Op::add, Type::u32,         Space::global,        use,
                            scope,   Ordering::relaxed, AtomicApi::atomic_ref};
      const Kernel kernel = registry.at(variant);
      variant.space = Space::host;
      registry.emplace(variant, kernel);
    }
  }
}

std::string explain_missing_kernel(const KernelVariant& variant) {
  const OperationTraits traits = get_operation_traits(variant.op);
  if (variant.space == Space::host)
    return "in host memory, a GPU supports only relaxed add on u32, at system or device scope, with no "
           "stride in the random layout";
  if (!traits.types.contains(variant.type))
    return fmt::format("{} does not support {}", variant.op, variant.type);
  if (!is_supported(variant.op, variant.type, variant.space)) {
    if (variant.space == Space::cluster && traits.spaces.contains(Space::cluster) &&
        is_supported(variant.op, variant.type, Space::shared)) {
      return fmt::format("on another block's memory, nvcc compiles {} on {} to a non-atomic load and store",
                         variant.op, variant.type);
    }
    return fmt::format("{} on {} does not support {} memory", variant.op, variant.type, variant.space);
  }
  if (traits.is_throughput_only && variant.result_use != ResultUse::ignored) {
    return fmt::format("{} supports only throughput, with the returned value unused", variant.op);
  }
  if (variant.addressing == Addressing::padded_random) {
    return "the random layout supports a stride only for relaxed throughput at the default scope, with the "
           "returned value unused";
  }
  return "cuda::atomic_ref kernels exist only for add and cas on u32: at every scope in global memory, and "
         "at block scope in shared memory";
}

}  // namespace

const KernelRegistry& get_kernel_registry() {
  static const KernelRegistry registry = [] {
    KernelRegistry kernels;
    register_bulk_kernels(kernels);
    register_global_kernels(kernels);
    register_shared_kernels(kernels);
    register_cluster_kernels(kernels);
    register_async_kernels(kernels);
    register_atomic_ref_kernels(kernels);
    register_host_memory_kernels(kernels);
    return kernels;
  }();
  return registry;
}

KernelVariant get_kernel_variant(const Parameters& parameters) {
  KernelVariant variant{parameters.op.value(),      parameters.type.value(),  parameters.space.value(),
                        get_result_use(parameters), parameters.scope.value(), parameters.ordering.value()};
  if (parameters.strategy == atomic_ref_strategy || variant.space == Space::host ||
      get_ordering_baseline(parameters))
    variant.api = AtomicApi::atomic_ref;
  if (parameters.layout == Layout::random && parameters.stride &&
      get_operation_traits(variant.op).kernel == KernelKind::generic)
    variant.addressing = Addressing::padded_random;
  return variant;
}

Kernel find_kernel(const KernelVariant& variant, Capability code) {
  const auto found = get_kernel_registry().find(variant);
  if (found == get_kernel_registry().end()) throw Skipped(explain_missing_kernel(variant));
  const int min_architecture = get_min_architecture(variant.op, variant.type, variant.space);
  if ((100 * code.major) + (10 * code.minor) < min_architecture) {
    throw Skipped(
        fmt::format("{} on {} in {} memory requires code for sm_{}, but the running code is for sm_{}{}",
                    variant.op, variant.type, variant.space, min_architecture / 10, code.major, code.minor));
  }
  return found->second;
}

Implementation get_implementation(const KernelVariant& variant) {
  const OperationTraits traits = get_operation_traits(variant.op);
  if (traits.implementation != Implementation::native || traits.swap_winner != SwapWinner::none)
    return traits.implementation;
  const bool lacks_instruction =
      get_type_bytes(variant.type) == 2 ||
      (variant.space == Space::shared && !is_scalar_integer(variant.type, 4)) ||
      (variant.space == Space::cluster && get_type_traits(variant.type).fraction_bits > 0);
  return lacks_instruction ? Implementation::cas_loop : Implementation::native;
}

}  // namespace atombench::atomics
