#include <catch2/generators/catch_generators.hpp>

#include "atomics/gpu/launch_policy.hpp"
#include "tests/atomics/support.hpp"

namespace atombench::atomics {
namespace {

using testing::get_gpu_runner;
using testing::require_verified;

TEST_CASE("async-add skips the random layout, and reserves an mbarrier after its table") {
  Parameters parameters =
      make_atomics_parameters(Op::async_add, Type::u32, Space::cluster, {1}, Layout::random);
  CHECK_THROWS_AS(check_operation_limits(parameters), Skipped);
  parameters.layout = Layout::packed;
  CHECK_NOTHROW(check_operation_limits(parameters));
  CHECK(get_shared_bytes(get_kernel_variant(parameters), make_launch_geometry(parameters, 8, 1024)) ==
        16 + 8);
}

TEST_CASE("asynchronous cluster adds count every round of several batches", "[gpu]") {
  DeviceRunner& runner = get_gpu_runner();
  if (!can_run(runner.context(), {Op::async_add, Type::u32, Space::cluster}))
    SKIP("async-add requires sm_90");
  const Parameters parameters =
      make_atomics_parameters(Op::async_add, GENERATE(Type::u32, Type::u64), Space::cluster,
                              GENERATE(Addresses{1}, Addresses::per_thread()), Layout::packed);
  CHECK_NOTHROW(launch_and_verify(runner, parameters, 203, 203));
  CHECK_THROWS_AS(launch_and_verify(runner, parameters, 202, 203), CheckFailed);
  require_verified(runner, make_atomics_case(parameters));
}

}  // namespace
}  // namespace atombench::atomics
