// A list of values per parameter, and the cases in their Cartesian product.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/ordering_baseline.hpp"
#include "core/parameters.hpp"

namespace atombench::atomics {

struct AddressPattern {
  Addresses addresses;
  Layout layout{};
};

// `automatic`: CUDA's intrinsics if the case is relaxed and at the default scope, otherwise atomic_ref.
enum class Strategy : std::uint8_t { automatic, atomic_ref };

constexpr std::string_view get_name(Strategy strategy) {
  switch (strategy) {
    case Strategy::automatic: return "auto";
    case Strategy::atomic_ref: return atomic_ref_strategy;
  }
  return {};
}

struct Sweep {
  std::vector<Measure> measures{Measure::throughput};
  std::vector<Op> ops{Op::add};
  std::vector<Space> spaces{Space::global};
  std::vector<Type> types{Type::u32};
  std::vector<Scope> scopes;  // empty: get_default_scope()
  std::vector<Ordering> orderings{Ordering::relaxed};
  std::vector<Strategy> strategies{Strategy::automatic};
  std::vector<Returned> returned{Returned::unused};  // a latency always uses the returned value
  std::vector<AddressPattern> patterns;   // empty: the contention rows, or one address for an idle latency
  std::vector<std::uint64_t> strides;     // empty: the layout's default
  std::vector<double> sm_fractions;       // empty: all SMs
  std::vector<std::uint64_t> row_widths;  // empty: the operation's default
};

// The Cartesian product of `addresses` and `layouts`.
std::vector<AddressPattern> make_address_patterns(const std::vector<Addresses>& addresses,
                                                  const std::vector<Layout>& layouts);

// Appends the cases of `sweep` that are not already in `cases`, each preceded by its ordering baseline.
void append_cases(std::vector<Parameters>& cases, const Sweep& sweep);

}  // namespace atombench::atomics
