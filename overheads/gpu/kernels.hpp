// The kernels whose duration or launch overhead is measured.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>

namespace atombench::overheads {

// One thread spins on the global timer, and writes the elapsed time.
void launch_wait(cudaStream_t stream, std::uint64_t nanoseconds, std::uint64_t* waited);

// The kernel that a forum user timed on a K40: every thread calls atomicAdd(p + i, i) for each i.
inline constexpr int forum_blocks = 500;
inline constexpr int forum_threads = 1024;
inline constexpr int forum_counters = 1000;
void launch_forum(cudaStream_t stream, int* counters);

// One thread increments `count`: the minimal kernel whose execution can be verified.
void launch_count(cudaStream_t stream, unsigned* count);

}  // namespace atombench::overheads
