#include <catch2/generators/catch_generators.hpp>

#include "tests/atomics/support.hpp"

namespace atombench::atomics {
namespace {

using testing::get_gpu_runner;
using testing::require_verified;

// Measures and verifies the case with maximum and minimum contention.
void require_both_extremes(const KernelVariant& variant, Implementation implementation) {
  if (!can_run(get_gpu_runner().context(), variant)) SKIP("the running code does not support the variant");
  for (const Addresses addresses : {Addresses{1}, Addresses::per_thread()}) {
    Parameters parameters =
        make_atomics_parameters(variant.op, variant.type, variant.space, addresses, Layout::packed);
    parameters.ordering = variant.ordering;
    CHECK(require_verified(get_gpu_runner(), make_atomics_case(parameters)).implementation == implementation);
  }
}

TEST_CASE("signed min and max pass verification", "[gpu]") {
  const Op op = GENERATE(Op::min, Op::max);
  require_both_extremes({op, Type::i32, Space::shared}, Implementation::native);
  require_both_extremes({op, Type::i64, Space::global}, Implementation::native);
}

TEST_CASE("scalar bf16 adds pass verification", "[gpu]") {
  require_both_extremes({Op::add, Type::bf16, GENERATE(Space::global, Space::shared)},
                        Implementation::cas_loop);
}

TEST_CASE("8-wide f16 and bf16 adds pass verification", "[gpu]") {
  require_both_extremes({Op::add, GENERATE(Type::half8, Type::bf16x8), Space::global},
                        Implementation::native);
}

TEST_CASE("acquire and release operations pass verification", "[gpu]") {
  require_both_extremes({.op = GENERATE(Op::add, Op::cas),
                         .type = Type::u32,
                         .space = Space::global,
                         .ordering = GENERATE(Ordering::acquire, Ordering::release)},
                        Implementation::native);
}

}  // namespace
}  // namespace atombench::atomics
