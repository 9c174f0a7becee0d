// The limits of a GPU's atomics on pinned host memory.
#pragma once

#include "atomics/launch_geometry.hpp"

namespace atombench::atomics {

// Whether the current device's 32-bit adds to host memory are atomic with respect to the CPU.
bool has_host_atomic_add();

// Throws Skipped if the counters are too large to pin.
void check_host_counter_size(const LaunchGeometry& geometry);

}  // namespace atombench::atomics
