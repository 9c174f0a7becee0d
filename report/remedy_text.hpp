// Prose and code for the recommendation of `analyze`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "normalize/model/remedies.hpp"
#include "normalize/model/throughput_model.hpp"

namespace atombench {

// An imperative clause: "keep 64 copies of the counters, and sum them afterwards".
std::string describe_remedy(const Parameters& parameters);

// Lines of CUDA that replace atomicAdd(&output[index[i]], value).
std::vector<std::string> make_remedy_code(const IndexStream& stream, const Parameters& parameters);

std::string_view describe_bottleneck(Bottleneck bottleneck);

}  // namespace atombench
