#pragma once

#include "core/hash.hpp"

namespace atombench {

// The user's secret key for hashing host names, from atombench/host-key under XDG_STATE_HOME or
// ~/.local/state. The first call creates it. If it cannot be stored, the key is random, and valid for this
// process only.
const HashKey& get_host_key();

}  // namespace atombench
