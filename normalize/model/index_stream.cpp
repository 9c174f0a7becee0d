#include "normalize/model/index_stream.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "normalize/model/architecture.hpp"

namespace atombench {
namespace {

// Keeps an f32 count exact, and a launch on one address at tens of milliseconds.
constexpr std::size_t max_launch_sectors = 1U << 24;
// Long enough that the start and the end of a launch do not matter.
constexpr double steady_launch_seconds = 150e-6;

constexpr std::size_t divide_up(std::size_t value, std::size_t divisor) {
  return (value + divisor - 1) / divisor;
}

void extend_periodically(std::vector<std::uint32_t>& indices, std::size_t count) {
  const std::size_t period = indices.size();
  indices.resize(count);
  for (std::size_t i = period; i < count; ++i) indices[i] = indices[i - period];
}

}  // namespace

IndexStream::IndexStream(std::vector<std::uint32_t> indices, unsigned row_width, Type type)
    : indices_(std::move(indices)),
      input_count_(indices_.size()),
      row_width_(row_width),
      type_(type),
      row_count_(std::uint64_t{std::ranges::max(indices_)} + 1) {
  // A period of whole warps keeps each index on its lane. Completing the last warp would distort the
  // frequencies of a very short stream, which is repeated once per lane instead.
  const bool is_very_short = input_count_ < warp_lanes * warp_lanes;
  const std::size_t period =
      (is_very_short ? input_count_ : divide_up(input_count_, warp_lanes)) * warp_lanes;
  extend_periodically(indices_, period);
  extend_periodically(indices_, period * divide_up(grid_events, period * row_width));
}

std::size_t IndexStream::get_max_launch_indices() const {
  return max_launch_sectors / divide_up(get_row_bytes(), sector_bytes) / warp_lanes * warp_lanes;
}

std::vector<std::span<const std::uint32_t>> IndexStream::split_launches() const {
  const std::size_t launch_count = divide_up(indices_.size(), get_max_launch_indices());
  const auto get_start = [&](std::size_t launch) {
    return indices_.size() / warp_lanes * launch / launch_count * warp_lanes;
  };
  std::vector<std::span<const std::uint32_t>> launches;
  launches.reserve(launch_count);
  for (std::size_t launch = 0; launch < launch_count; ++launch)
    launches.push_back(indices().subspan(get_start(launch), get_start(launch + 1) - get_start(launch)));
  return launches;
}

unsigned IndexStream::get_max_repeat_count() const {
  return static_cast<unsigned>(std::max<std::size_t>(1, get_max_launch_indices() / indices_.size()));
}

unsigned IndexStream::get_repeat_count(double seconds) const {
  return static_cast<unsigned>(
      std::clamp<double>(std::ceil(steady_launch_seconds / seconds), 1, get_max_repeat_count()));
}

CounterLayout make_counter_layout(const IndexStream& stream, std::uint64_t stride, unsigned copy_count) {
  constexpr unsigned copy_alignment = 256;
  const unsigned counter_bytes = get_counter_bytes(stream.type());
  const std::uint64_t row_bytes = stride == 0 ? stream.get_row_bytes() : stride;
  return {.row_pitch = row_bytes / counter_bytes,
          .copy_pitch =
              divide_up(stream.row_count() * row_bytes, copy_alignment) * copy_alignment / counter_bytes,
          .copy_count = copy_count};
}

}  // namespace atombench
