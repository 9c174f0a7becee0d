// The baseline of an atomics case that has a non-default scope or ordering.
#pragma once

#include <optional>
#include <string_view>

#include "core/parameters.hpp"

namespace atombench {

// Selects cuda::atomic_ref for a relaxed case at the default scope, which otherwise uses CUDA's intrinsics.
// Every other scope and ordering uses atomic_ref, as does host memory, and has no strategy.
inline constexpr std::string_view atomic_ref_strategy = "atomic_ref";

// The case that differs only in being relaxed and at the default scope. Empty if `parameters` is already such
// a case, or has no scope and ordering.
inline std::optional<Parameters> get_ordering_baseline(Parameters parameters) {
  if (!parameters.space || !parameters.scope || !parameters.ordering) return {};
  const Scope default_scope = get_default_scope(*parameters.space);
  if (parameters.scope == default_scope && parameters.ordering == Ordering::relaxed) return {};
  parameters.scope = default_scope;
  parameters.ordering = Ordering::relaxed;
  if (parameters.space != Space::host) parameters.strategy = atomic_ref_strategy;
  return parameters;
}

}  // namespace atombench
