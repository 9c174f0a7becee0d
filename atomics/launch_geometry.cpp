#include "atomics/launch_geometry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <limits>

#include "atomics/type_traits.hpp"
#include "harness/case.hpp"

namespace atombench::atomics {
namespace {

constexpr unsigned sector_bytes = 32;
constexpr unsigned bank_bytes = 4;

unsigned get_counter_bytes(const Parameters& parameters) {
  return get_type_bytes(parameters.type.value()) * static_cast<unsigned>(parameters.row_width.value_or(1));
}

std::uint64_t get_stride(const Parameters& parameters) {
  const std::uint64_t stride = parameters.stride.value_or(get_default_stride(parameters));
  if (const unsigned bytes = get_counter_bytes(parameters); stride == 0 || stride % bytes != 0) {
    throw Skipped(fmt::format("expected a stride that is a multiple of the counter's {} bytes, but got {}",
                              bytes, stride));
  }
  return stride;
}

// A group is the threads that always have the same address: a warp in Layout::warp, otherwise one thread.
unsigned get_groups_per_table(const LaunchGeometry& geometry, Layout layout) {
  const unsigned thread_count = geometry.get_threads_per_table();
  return layout == Layout::warp ? (thread_count + warp_threads - 1) / warp_threads : thread_count;
}

AddressLayout make_bank_layout(const Parameters& parameters, const LaunchGeometry& geometry) {
  const std::uint64_t conflict_ways = parameters.addresses.value().count;
  if (has_single_table(geometry.space)) throw Skipped(fmt::format("{} memory has no banks", geometry.space));
  if (const unsigned bytes = get_type_bytes(parameters.type.value()); bytes != bank_bytes) {
    throw Skipped(fmt::format("the bank layout requires a {}-byte type, but {} has {} bytes", bank_bytes,
                              *parameters.type, bytes));
  }
  if (parameters.stride) {
    throw Skipped(fmt::format("the bank layout requires a stride of {} bytes, but got {}", bank_bytes,
                              *parameters.stride));
  }
  if (!std::has_single_bit(conflict_ways) || conflict_ways > warp_threads) {
    throw Skipped(fmt::format(
        "in the bank layout, addresses is the threads per bank: expected 1, 2, 4, 8, 16 or 32, but got {}",
        *parameters.addresses));
  }
  return {.layout = Layout::bank,
          .counter_count = geometry.block_threads,
          .stride = bank_bytes,
          .conflict_ways = static_cast<unsigned>(conflict_ways)};
}

AddressLayout make_address_layout(const Parameters& parameters, const LaunchGeometry& geometry) {
  const Layout layout = parameters.layout.value();
  if (layout == Layout::bank) return make_bank_layout(parameters, geometry);
  const Addresses addresses = parameters.addresses.value();
  if (layout == Layout::warp && addresses.is_per_thread()) {
    throw Skipped(
        "the warp layout has one address per warp: expected a number of addresses, but got 'thread'");
  }
  const std::uint64_t counter_count =
      addresses.is_per_thread() ? geometry.get_threads_per_table() : addresses.count;
  const std::uint64_t stride = get_stride(parameters);
  if (counter_count > max_table_bytes / stride) {
    throw Skipped(
        fmt::format("{} counters at a stride of {} bytes exceed the limit of 2 GiB", counter_count, stride));
  }
  const unsigned group_count = get_groups_per_table(geometry, layout);
  const bool advances = layout != Layout::random && counter_count > group_count;
  if (advances && !has_single_table(geometry.space)) {
    throw Skipped(
        fmt::format("in the {} layout a block accesses at most {} addresses, but got {}; the random layout "
                    "has no such limit",
                    layout, group_count, counter_count));
  }
  return {.layout = layout,
          .counter_count = static_cast<unsigned>(counter_count),
          .stride = static_cast<unsigned>(stride),
          .step = advances ? group_count : 0};
}

}  // namespace

unsigned get_default_stride(const Parameters& parameters) {
  if (parameters.layout == Layout::sector) return sector_bytes;
  return parameters.layout == Layout::line ? line_bytes : get_counter_bytes(parameters);
}

bool LaunchGeometry::is_uncontended() const {
  if (get_thread_count() == 1) return true;
  return addresses.layout != Layout::random && addresses.layout != Layout::warp &&
         addresses.counter_count % get_threads_per_table() == 0;
}

LaunchGeometry make_launch_geometry(const Parameters& parameters, unsigned block_count,
                                    unsigned block_threads) {
  LaunchGeometry geometry{.space = parameters.space.value(),
                          .block_count = block_count,
                          .block_threads = block_threads,
                          .row_width = static_cast<unsigned>(parameters.row_width.value_or(1))};
  geometry.addresses = make_address_layout(parameters, geometry);
  return geometry;
}

std::uint64_t get_max_rounds(const LaunchGeometry& geometry, std::uint64_t max_value) {
  const AddressLayout& addresses = geometry.addresses;
  const std::uint64_t groups_per_counter =
      (get_groups_per_table(geometry, addresses.layout) + addresses.counter_count - 1) /
      addresses.counter_count;
  std::uint64_t adds_per_round = groups_per_counter * (addresses.layout == Layout::warp ? warp_threads : 1);
  // At a mean of 2^23 adds, a factor of 2 is thousands of standard deviations.
  if (addresses.layout == Layout::random) adds_per_round *= 2;
  return std::clamp<std::uint64_t>(max_value / adds_per_round, 1, std::numeric_limits<int>::max());
}

}  // namespace atombench::atomics
