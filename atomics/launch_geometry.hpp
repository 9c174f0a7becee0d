// The threads of a launch and the counters that they access, from a case's addresses and layout.
#pragma once

#include <cstdint>

#include "atomics/address_generators.hpp"
#include "core/parameters.hpp"

namespace atombench::atomics {

inline constexpr unsigned line_bytes = 128;  // also the pair of 64-byte lines that many CPUs fetch together

struct LaunchGeometry {
  Space space{};
  unsigned block_count = 1;
  unsigned block_threads = 1;
  AddressLayout addresses;
  unsigned row_width = 1;  // elements per counter

  [[nodiscard]] unsigned get_thread_count() const { return block_count * block_threads; }
  [[nodiscard]] unsigned get_table_count() const { return has_single_table(space) ? 1 : block_count; }
  [[nodiscard]] unsigned get_threads_per_table() const { return get_thread_count() / get_table_count(); }

  // A multiple of 16, so that each block's table is aligned for every type.
  [[nodiscard]] unsigned get_table_bytes() const {
    return ((addresses.counter_count * addresses.stride) + 15) / 16 * 16;
  }
  [[nodiscard]] std::size_t get_total_bytes() const {
    return std::size_t{get_table_count()} * get_table_bytes();
  }

  // Whether no two threads access the same counter.
  [[nodiscard]] bool is_uncontended() const;
};

// The bytes between consecutive counters if `parameters` has no stride.
unsigned get_default_stride(const Parameters& parameters);

// Throws Skipped if the addresses and the layout are invalid in the space.
LaunchGeometry make_launch_geometry(const Parameters& parameters, unsigned block_count,
                                    unsigned block_threads);

// The maximum number of rounds after which no counter exceeds `max_value`, if each operation adds 1.
std::uint64_t get_max_rounds(const LaunchGeometry& geometry, std::uint64_t max_value);

}  // namespace atombench::atomics
