#include "atomics/gpu/host_memory.hpp"

#include <catch2/generators/catch_generators.hpp>

#include "tests/atomics/support.hpp"

namespace atombench::atomics {
namespace {

using testing::get_gpu_runner;
using testing::require_verified;

TEST_CASE("a host memory case is skipped if its counters are too large") {
  const auto make_geometry = [](Addresses addresses) {
    return make_launch_geometry(
        make_atomics_parameters(Op::add, Type::u32, Space::host, addresses, Layout::random), 1, 1024);
  };
  CHECK_NOTHROW(check_host_counter_size(make_geometry({1U << 24})));
  CHECK_THROWS_AS(check_host_counter_size(make_geometry({1U << 25})), Skipped);
}

TEST_CASE("adds to pinned host memory pass verification", "[gpu]") {
  DeviceRunner& runner = get_gpu_runner();
  const Addresses addresses = GENERATE(Addresses{1}, Addresses{200}, Addresses{1U << 20});
  Parameters parameters = make_atomics_parameters(Op::add, Type::u32, Space::host, addresses, Layout::random);
  const std::string note = require_verified(runner, make_atomics_case(parameters)).note.value_or("");
  CHECK(note.contains("not atomic with respect to the CPU") == !has_host_atomic_add());

  parameters.scope = Scope::device;
  const Record record = require_verified(runner, make_atomics_case(parameters));
  if (addresses == Addresses{1}) CHECK(record.limited_threads == max_block_threads);
  CHECK_THROWS_AS(launch_and_verify(runner, parameters, 1, 2), CheckFailed);
}

}  // namespace
}  // namespace atombench::atomics
