#pragma once

#include "atomics/cases.hpp"
#include "atomics/gpu/launch.hpp"
#include "atomics/gpu/support.hpp"
#include "core/workloads.hpp"
#include "tests/support/gpu.hpp"

namespace atombench::atomics {

// Launches a case once with `rounds`, and verifies it as if it had run `claimed_rounds`.
inline Record launch_and_verify(DeviceRunner& runner, const Parameters& parameters, std::uint64_t rounds,
                                std::uint64_t claimed_rounds) {
  const auto fixture = make_atomics_case(parameters).prepare(runner.context());
  (*fixture).reset();
  fixture->launch({.count = rounds});
  Record record;
  fixture->verify(claimed_rounds, record);
  return record;
}

// Requires that the variant matches its replay, and that a launch of zero rounds does not.
inline void require_replay_match(const Context& context, const KernelVariant& variant) {
  for (const Layout layout : {Layout::packed, Layout::random}) {
    CAPTURE(get_name(variant.op), get_name(variant.type), get_name(variant.space), variant.result_use,
            get_name(variant.scope), get_name(variant.ordering), get_name(layout));
    const std::vector<LaunchSpec> specs = make_verification_specs(variant, layout);
    REQUIRE_FALSE(specs.empty());
    for (const LaunchSpec& spec : specs) {
      CAPTURE(spec.geometry.addresses.counter_count);
      CHECK_NOTHROW(verify_spec(context, variant, spec));
    }
    KernelLauncher launcher(context, variant, specs.front(),
                            CounterPlacement(specs.front().geometry.get_total_bytes()));
    launcher.reset_counters();
    launcher.launch_rounds(0);
    CHECK_THROWS_AS(launcher.check_against_replay(), CheckFailed);
  }
}

inline bool can_run(const Context& context, const KernelVariant& variant) {
  return 100 * context.code.major >= get_min_architecture(variant.op, variant.type, variant.space);
}

}  // namespace atombench::atomics
