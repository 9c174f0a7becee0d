#include "atomics/suite.hpp"

#include <ranges>

#include "atomics/cases.hpp"
#include "atomics/gpu/support.hpp"
#include "atomics/sweep.hpp"
#include "core/containers.hpp"

namespace atombench {
namespace atomics {
namespace {

using CaseList = std::vector<Parameters>;
using enum Layout;
using enum Space;

constexpr Addresses per_thread = Addresses::per_thread();
constexpr AddressPattern one_address{{1}, packed};
constexpr AddressPattern independent_addresses{per_thread, packed};

const std::vector extremes{one_address, independent_addresses};
const std::vector scalar_types{Type::u32, Type::u64, Type::f32, Type::f64};

void append_standard_cases(CaseList& cases) {
  append_cases(cases, {.spaces = {global, shared}, .types = scalar_types});
  append_cases(cases, {.spaces = {cluster}});
  append_cases(cases, {.sm_fractions = {0.125, 0.25, 0.5}});
  append_cases(cases, {.types = {Type::half2, Type::float4}});
  append_cases(
      cases, {.ops = {Op::non_atomic_add}, .spaces = {global, shared}, .patterns = {independent_addresses}});
  append_cases(cases, {.ops = {Op::merged_add}, .patterns = {one_address}});
  append_cases(cases, {.ops = {Op::add_one}, .patterns = {independent_addresses}});
  append_cases(cases, {.ops = {Op::add_one}, .spaces = {shared}, .patterns = {one_address}});
  append_cases(cases, {.measures = {Measure::latency}, .spaces = {global, shared, cluster}});
}

// Every operation on the main types in every space, with maximum and minimum contention.
void append_operation_cases(CaseList& cases) {
  const std::vector ops = get_enum_values<Op>();
  const std::vector types{Type::u32,   Type::u64,    Type::f32,    Type::f64,    Type::half,
                          Type::half2, Type::bf16x2, Type::float2, Type::float4, Type::b128};
  append_cases(cases, {.spaces = {global, shared, cluster}, .types = types});
  append_cases(cases,
               {.ops = ops, .spaces = {global, shared, cluster}, .types = types, .patterns = extremes});
  append_cases(cases, {.ops = ops,
                       .spaces = {global, shared},
                       .types = types,
                       .returned = {Returned::used},
                       .patterns = extremes});
  append_cases(cases, {.ops = {Op::non_atomic_add, Op::add_one, Op::cas_add},
                       .spaces = {global, shared},
                       .types = {Type::u32, Type::f32}});
  append_cases(
      cases,
      {.measures = {Measure::latency}, .ops = ops, .spaces = {global, shared, cluster}, .types = types});
}

// Types that differ little from a main type get fewer cases, which bounds the suite's duration.
void append_secondary_type_cases(CaseList& cases) {
  append_cases(cases, {.types = {Type::half8, Type::bf16x8}});
  append_cases(cases, {.spaces = {global, shared}, .types = {Type::bf16}});
  append_cases(cases,
               {.ops = {Op::min}, .spaces = {global, shared}, .types = {Type::i32}, .patterns = extremes});
  append_cases(
      cases,
      {.ops = {Op::max}, .spaces = {global, shared}, .types = {Type::i32, Type::i64}, .patterns = extremes});
}

void append_ordering_cases(CaseList& cases) {
  Sweep sweep{.ops = {Op::add, Op::cas},
              .spaces = {global, shared},
              .scopes = get_enum_values<Scope>(),
              .orderings = {Ordering::relaxed, Ordering::acq_rel, Ordering::seq_cst},
              .patterns = {independent_addresses}};
  append_cases(cases, sweep);
  sweep.ops = {Op::add};
  sweep.measures = {Measure::throughput, Measure::latency};
  sweep.patterns = {one_address};
  append_cases(cases, sweep);

  const std::vector one_way_orderings{Ordering::acquire, Ordering::release};
  append_cases(cases, {.spaces = {global, shared},
                       .scopes = get_enum_values<Scope>(),
                       .orderings = one_way_orderings,
                       .patterns = {independent_addresses}});
  append_cases(cases,
               {.measures = {Measure::latency}, .spaces = {global, shared}, .orderings = one_way_orderings});
}

// Random rows among 2^20 elements in total, as in the contention row of that size.
void append_bulk_cases(CaseList& cases) {
  for (const std::uint64_t row_width : {4, 32, 128, 1024}) {
    append_cases(cases, {.ops = {Op::bulk_add},
                         .types = {Type::f32},
                         .patterns = {{{(1U << 20) / row_width}, random}},
                         .row_widths = {row_width}});
  }
}

void append_contention_cases(CaseList& cases) {
  const std::vector<Addresses> small_counts{{2}, {8}, {32}, {256}, {1024}};
  const std::vector<Addresses> large_counts{{1U << 13}, {1U << 16}, {1U << 20}};
  append_cases(cases,
               {.patterns = make_address_patterns(small_counts, {packed, sector, line, random, warp})});
  append_cases(cases,
               {.patterns = make_address_patterns(large_counts, {packed, sector, line, random, warp})});
  append_cases(cases, {.patterns = make_address_patterns({per_thread, {1U << 22}}, {packed, sector, line})});
  append_cases(cases, {.patterns = make_address_patterns({{1U << 22}, {1U << 23}, {1U << 24}, {1U << 26}},
                                                         {packed, random})});
  append_cases(cases,
               {.types = {Type::f32}, .patterns = make_address_patterns(small_counts, {packed, random})});
  append_cases(cases, {.spaces = {shared},
                       .types = {Type::u32, Type::f32},
                       .patterns = make_address_patterns(small_counts, {packed, random})});
  append_cases(cases, {.spaces = {shared}, .patterns = make_address_patterns({{2}, {8}, {32}}, {warp})});
  append_cases(cases, {.ops = {Op::add, Op::non_atomic_add},
                       .spaces = {shared},
                       .patterns = make_address_patterns({{1}, {2}, {4}, {8}, {16}, {32}}, {bank})});
  append_cases(cases, {.patterns = {{{200}, random}}, .strides = {32, 128, 1024}});
  append_cases(cases, {.spaces = {host},
                       .scopes = {Scope::system, Scope::device},
                       .patterns = {one_address, {{1U << 20}, random}}});
  // One thread accesses 128 KiB of lines, which fit in every L2, and 512 MiB, which fit in none.
  append_cases(cases, {.measures = {Measure::latency},
                       .patterns = make_address_patterns({{1024}, {1U << 22}}, {line})});
  append_cases(cases, {.measures = {Measure::loaded_latency},
                       .spaces = {global, shared, cluster},
                       .types = {Type::u32, Type::f32}});
}

CaseList list_gpu_cases(Suite suite) {
  CaseList cases;
  append_cases(cases, {.types = {Type::u32, Type::f32}});
  append_cases(cases, {.spaces = {shared}});
  if (includes(suite, Suite::standard)) append_standard_cases(cases);
  if (suite == Suite::full) {
    for (const auto append_group : {append_operation_cases, append_secondary_type_cases,
                                    append_ordering_cases, append_contention_cases, append_bulk_cases})
      append_group(cases);
  }
  // Remove cases that have no compiled kernel.
  std::erase_if(cases, [](const Parameters& parameters) {
    return !get_kernel_registry().contains(get_kernel_variant(parameters)) ||
           (get_operation_traits(*parameters.op).has_constant_address &&
            parameters.addresses != one_address.addresses);
  });
  return cases;
}

CaseList list_cpu_cases(Suite suite) {
  CaseList cases;
  append_cases(cases,
               {.spaces = {host}, .patterns = {one_address, independent_addresses, {per_thread, line}}});
  if (includes(suite, Suite::standard))
    append_cases(cases, {.spaces = {host}, .types = {Type::u32, Type::f64}});
  if (suite == Suite::full) {
    append_cases(cases, {.spaces = {host}, .types = scalar_types});
    append_cases(cases, {.spaces = {host},
                         .orderings = get_enum_values<Ordering>(),
                         .patterns = {one_address, {per_thread, line}}});
  }
  return cases;
}

}  // namespace
}  // namespace atomics

std::vector<Case> make_atomics_suite(Suite suite, DeviceKind kind) {
  const auto cases =
      kind == DeviceKind::cpu ? atomics::list_cpu_cases(suite) : atomics::list_gpu_cases(suite);
  return to_vector(cases | std::views::transform(make_atomics_case));
}

}  // namespace atombench
