#include "atomics/suite.hpp"
#include "atomics/sweep.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <set>
#include <tuple>

#include "atomics/gpu/support.hpp"
#include "core/workloads.hpp"

namespace atombench::atomics {
namespace {

using Catch::Matchers::ContainsSubstring;

std::set<Parameters> get_suite_parameters(Suite suite, DeviceKind kind) {
  std::set<Parameters> cases;
  for (const Case& test_case : make_atomics_suite(suite, kind))
    REQUIRE(cases.insert(test_case.parameters).second);
  return cases;
}

TEST_CASE("each suite contains the smaller one, and has a bounded number of cases") {
  const DeviceKind kind = GENERATE(DeviceKind::gpu, DeviceKind::cpu);
  std::set<Parameters> previous;
  for (const auto& [suite, max_count] :
       {std::pair{Suite::quick, 12U}, {Suite::standard, 75U}, {Suite::full, 750U}}) {
    const std::set<Parameters> cases = get_suite_parameters(suite, kind);
    CHECK(cases.size() > previous.size());
    CHECK(cases.size() <= max_count);
    CHECK(std::ranges::includes(cases, previous));
    previous = cases;
  }
}

TEST_CASE("an unsupported kernel variant is skipped with the reason") {
  CHECK_THROWS_WITH(find_kernel({Op::min, Type::f32, Space::global}, {9, 0}), "min does not support f32");
  CHECK_THROWS_WITH(find_kernel({Op::add, Type::float4, Space::shared}, {9, 0}),
                    "add on float4 does not support shared memory");
  CHECK_THROWS_WITH(find_kernel({Op::min, Type::u64, Space::cluster}, {9, 0}),
                    ContainsSubstring("non-atomic load and store"));
  CHECK_THROWS_WITH(find_kernel({Op::add_one, Type::u32, Space::shared, ResultUse::chained}, {9, 0}),
                    ContainsSubstring("only throughput"));
  CHECK_THROWS_WITH(
      find_kernel({Op::add, Type::u32, Space::cluster}, {8, 6}),
      "add on u32 in cluster memory requires code for sm_90, but the running code is for sm_86");
  CHECK_THROWS_WITH(find_kernel({Op::add, Type::half, Space::global}, {6, 1}), ContainsSubstring("sm_70"));
  CHECK(find_kernel({Op::add, Type::half, Space::global}, {7, 0}) != nullptr);
}

TEST_CASE("every scope and ordering in the full suite has a baseline that uses atomic_ref") {
  const std::set<Parameters> cases = get_suite_parameters(Suite::full, DeviceKind::gpu);
  int ordered_count = 0;
  for (const Parameters& parameters : cases) {
    const std::optional<Parameters> baseline = get_ordering_baseline(parameters);
    if (!baseline) continue;
    CAPTURE(format_case_name(parameters));
    ++ordered_count;
    CHECK(cases.contains(*baseline));
    CHECK(get_kernel_variant(parameters).api == AtomicApi::atomic_ref);
    CHECK(get_kernel_variant(*baseline).api == AtomicApi::atomic_ref);
  }
  CHECK(ordered_count >= 40);
}

TEST_CASE("the atomic_ref strategy is part of a case's identity only where it changes the kernel") {
  std::vector<Parameters> cases;
  append_cases(cases, {.scopes = {Scope::device, Scope::block},
                       .strategies = {Strategy::automatic, Strategy::atomic_ref},
                       .patterns = {{{1}, Layout::packed}}});
  const Parameters intrinsic =
      make_atomics_parameters(Op::add, Type::u32, Space::global, {1}, Layout::packed);
  Parameters baseline = intrinsic;
  baseline.strategy = "atomic_ref";
  Parameters block_scope = intrinsic;
  block_scope.scope = Scope::block;
  CHECK(cases == std::vector{intrinsic, baseline, block_scope});
  CHECK(get_kernel_variant(intrinsic).api == AtomicApi::intrinsic);
}

TEST_CASE("a stride equal to the layout's default is the same case as no stride") {
  const auto [layout, type, default_stride] =
      GENERATE(std::tuple{Layout::random, Type::u32, 4U}, std::tuple{Layout::packed, Type::f64, 8U},
               std::tuple{Layout::sector, Type::u32, 32U}, std::tuple{Layout::line, Type::u32, 128U});
  std::vector<Parameters> cases;
  append_cases(cases, {.types = {type}, .patterns = {{{200}, layout}}, .strides = {default_stride, 256}});
  REQUIRE(cases.size() == 2);
  CHECK(cases[0] == make_atomics_parameters(Op::add, type, Space::global, {200}, layout));
  CHECK(cases[1].stride == 256);
  CHECK(get_kernel_variant(cases[0]).addressing == Addressing::standard);
  CHECK((get_kernel_variant(cases[1]).addressing == Addressing::padded_random) == (layout == Layout::random));
}

}  // namespace
}  // namespace atombench::atomics
