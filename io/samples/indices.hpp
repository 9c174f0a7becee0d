// Reads a stream of indices from a .npy array or a text file, by the layout rules of read_user_data().
#pragma once

#include <cstdint>
#include <vector>

#include "io/samples/data_request.hpp"

namespace atombench {

// Returns at least one index, in file order (row-major for an array). Throws std::runtime_error with the
// position and the value of an index that is negative, fractional, missing or above 2^32 - 1.
// `request.weights` must be unset, and `request.type` is ignored.
std::vector<std::uint32_t> read_indices(const DataRequest& request, ReadSummary* summary = nullptr);

}  // namespace atombench
