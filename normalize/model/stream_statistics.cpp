#include "normalize/model/stream_statistics.hpp"

#include <algorithm>
#include <numeric>

#include "normalize/model/warp_accesses.hpp"

namespace atombench {
namespace {

constexpr std::size_t max_hot_indices = 5;
constexpr std::uint64_t max_sampled_warps = 1U << 14;

// Calls visit(index, count) once per distinct index, in linear time and memory however sparse the indices
// are: it partitions them by their high half, and counts the low halves of one partition at a time.
void count_indices(std::span<const std::uint32_t> indices, const auto& visit) {
  constexpr unsigned half_bits = 16;
  constexpr std::size_t half_range = std::size_t{1} << half_bits;
  std::vector<std::size_t> ends(half_range + 1);
  for (const std::uint32_t index : indices) ++ends[(index >> half_bits) + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<std::uint16_t> lows(indices.size());
  for (const std::uint32_t index : indices)
    lows[ends[index >> half_bits]++] = static_cast<std::uint16_t>(index);

  std::vector<std::uint64_t> counts(half_range);
  std::size_t begin = 0;
  for (std::uint32_t high = 0; high < half_range; begin = ends[high++]) {
    const std::span partition = std::span(lows).subspan(begin, ends[high] - begin);
    for (const std::uint16_t low : partition) ++counts[low];
    for (const std::uint16_t low : partition) {
      if (counts[low] > 0) visit((high << half_bits) | low, counts[low]);
      counts[low] = 0;
    }
  }
}

}  // namespace

StreamStatistics compute_stream_statistics(const IndexStream& stream) {
  StreamStatistics statistics;
  const std::span input = stream.get_input();
  std::vector<HotIndex>& hot = statistics.hot_indices;
  count_indices(input, [&](std::uint32_t index, std::uint64_t count) {
    ++statistics.distinct_count;
    if (hot.size() == max_hot_indices && count <= hot.back().count) return;
    hot.insert(std::ranges::upper_bound(hot, count, std::greater{}, &HotIndex::count), {index, count});
    if (hot.size() > max_hot_indices) hot.pop_back();
  });

  std::uint64_t run_count = 1;
  for (std::size_t i = 1; i < input.size(); ++i) run_count += input[i] != input[i - 1] ? 1 : 0;
  statistics.mean_run_length = static_cast<double>(input.size()) / static_cast<double>(run_count);

  const CounterLayout layout = make_counter_layout(stream);
  const std::uint64_t warp_count = stream.get_event_count() / warp_lanes;
  const std::uint64_t sample_count = std::min(warp_count, max_sampled_warps);
  for (std::uint64_t sample = 0; sample < sample_count; ++sample) {
    const WarpAccesses warp(stream, stream.indices(), layout,
                            get_stratified_sample(sample, sample_count, warp_count));
    statistics.addresses_per_warp += warp.address_count();
    statistics.sectors_per_warp += static_cast<double>(warp.sectors().size());
    for (const SectorAccess& access : warp.sectors()) statistics.passes_per_warp += access.passes;
  }
  for (double* sum :
       {&statistics.addresses_per_warp, &statistics.sectors_per_warp, &statistics.passes_per_warp})
    *sum /= static_cast<double>(sample_count);
  return statistics;
}

}  // namespace atombench
