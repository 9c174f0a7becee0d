// The workload atomicAdd(&output[index[i]], 1): its indices, its launches and the layout of its counters.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/parameter_types.hpp"

namespace atombench {

inline constexpr std::array counter_types{Type::u32, Type::u64, Type::f32, Type::f64};
inline constexpr unsigned stream_block_threads = 256;
// About one event per resident thread of a large GPU.
inline constexpr std::size_t grid_events = 1U << 18;
inline constexpr unsigned max_row_width = 16'384;

constexpr unsigned get_counter_bytes(Type type) { return type == Type::u64 || type == Type::f64 ? 8 : 4; }

// Index i stands for `row_width` events on consecutive threads.
class IndexStream {
 public:
  // Requires at least one index. Extends `indices` periodically, to whole warps and to enough to fill a GPU.
  IndexStream(std::vector<std::uint32_t> indices, unsigned row_width, Type type);

  [[nodiscard]] std::span<const std::uint32_t> indices() const { return indices_; }
  // The indices as given to the constructor.
  [[nodiscard]] std::span<const std::uint32_t> get_input() const { return indices().first(input_count_); }
  [[nodiscard]] unsigned row_width() const { return row_width_; }
  [[nodiscard]] Type type() const { return type_; }
  // The maximum index plus one.
  [[nodiscard]] std::uint64_t row_count() const { return row_count_; }
  [[nodiscard]] std::uint64_t get_event_count() const { return indices_.size() * row_width_; }
  [[nodiscard]] unsigned get_row_bytes() const { return row_width_ * get_counter_bytes(type_); }

  // The stream in parts of nearly equal length, each short enough for one launch.
  [[nodiscard]] std::vector<std::span<const std::uint32_t>> split_launches() const;

  // How often a launch repeats a short stream to reach a steady state, if one repetition takes `seconds`.
  [[nodiscard]] unsigned get_repeat_count(double seconds) const;
  [[nodiscard]] unsigned get_max_repeat_count() const;

 private:
  [[nodiscard]] std::size_t get_max_launch_indices() const;

  std::vector<std::uint32_t> indices_;
  std::size_t input_count_;
  unsigned row_width_;
  Type type_;
  std::uint64_t row_count_;
};

// Word k of row r is counter (block % copy_count) * copy_pitch + r * row_pitch + k.
struct CounterLayout {
  std::uint64_t row_pitch = 1;
  std::uint64_t copy_pitch = 0;
  unsigned copy_count = 1;

  [[nodiscard]] std::uint64_t get_counter_count() const { return copy_count * copy_pitch; }
};

// `stride` is the number of bytes between rows, or 0 for packed rows. Copies start at multiples of 256 bytes.
CounterLayout make_counter_layout(const IndexStream& stream, std::uint64_t stride = 0,
                                  unsigned copy_count = 1);

}  // namespace atombench
