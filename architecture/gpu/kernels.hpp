// The kernels of the architecture benchmark. Every event adds 1, which the kernels receive as an argument so
// that they compile as they would for any value.
#pragma once

#include <cstddef>
#include <cstdint>

#include "harness/case.hpp"
#include "harness/random.hpp"
#include "normalize/model/index_stream.hpp"

namespace atombench {

struct StreamLaunch {
  const std::uint32_t* indices = nullptr;
  unsigned index_count = 0;
  unsigned row_width = 1;
  Type type{};
  CounterLayout layout;
  void* counters = nullptr;
};

// One global atomic per event.
void launch_global_adds(const Context& context, const StreamLaunch& launch);

// One global atomic per distinct counter of a warp. Requires code for sm_70 or later.
void launch_warp_adds(const Context& context, const StreamLaunch& launch);

// Each block accumulates in shared memory, which must hold one copy of the layout.
void launch_shared_adds(const Context& context, const StreamLaunch& launch);

// Adds every copy of the counters to `output`.
void launch_copy_sum(const Context& context, const StreamLaunch& launch, void* output);

// Sorts the indices, and writes each run's length to its row. `workspace` has get_sort_bytes() bytes.
void launch_sorted_adds(const Context& context, const StreamLaunch& launch, std::byte* workspace);
std::size_t get_sort_bytes(const StreamLaunch& launch);

// The weight of word `column` of row `row` in a checksum. It is odd, so that no error in one counter cancels.
// The weights of a row's first n words sum to n * n times that of its first word.
__host__ __device__ constexpr std::uint64_t get_checksum_weight(std::uint64_t row, std::uint64_t column) {
  return (get_random_bits(Seed::checks, row) | 1) * ((2 * column) + 1);
}

// Adds the weighted sum of one copy of the counters, padding included, to *checksum.
void launch_checksum(const Context& context, const StreamLaunch& launch, std::uint64_t* checksum);

inline constexpr unsigned pair_block_count = 128;

// Each thread of the even warps adds to *first `round_count` times, and each of the odd warps to *second.
void launch_pair_adds(const Context& context, std::uint32_t* first, std::uint32_t* second,
                      unsigned round_count);

}  // namespace atombench
