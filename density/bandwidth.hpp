// Scott's rule as in SciPy: the sample standard deviation × n^(-1/5), with the effective n of the weights.
#pragma once

#include "harness/samples.hpp"

namespace atombench {

// For `user_samples` or, without them, for the generated samples. Throws if their variance is zero or
// undefined.
double compute_scott_bandwidth(const Parameters& parameters, const UserSamples& user_samples);

}  // namespace atombench
