// Builds density cases from their parameters. The user's samples must be finite, and their weights valid.
#pragma once

#include <string_view>
#include <vector>

#include "harness/case.hpp"
#include "harness/samples.hpp"

namespace atombench {

// From naive to linear-time.
std::vector<std::string_view> get_density_strategies(DeviceKind kind);

Case make_density_case(const Parameters& parameters, const UserSamples& user_samples = {});

struct DensityValues {
  std::vector<double> points;
  std::vector<double> densities;
};

// Uses the linear-time strategy. Throws Skipped, with the reason, if that does not support the parameters.
DensityValues compute_density_values(const Context& context, Parameters parameters,
                                     const UserSamples& user_samples);

}  // namespace atombench
