#include "atomics/gpu/launch_policy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "atomics/gpu/support.hpp"
#include "harness/case.hpp"

namespace atombench::atomics {
namespace {

constexpr unsigned max_copy_count = 16;

// This limit and allows_short_launches() keep the overhead of a launch near 0.5%: its start, the first access
// to each counter, and the threads' reports.
constexpr std::uint64_t min_launch_rounds = 256;

bool allows_short_launches(const KernelVariant& variant, const LaunchGeometry& geometry,
                           std::size_t l2_bytes) {
  // At most a quarter of the L2, since a partitioned L2 may hold each line twice.
  const std::size_t max_copy_bytes = std::bit_floor(l2_bytes / 4);
  // Changing addresses reuse a counter too rarely to amortize a miss, so all copies must stay in the L2.
  const std::size_t max_bytes =
      geometry.addresses.has_fixed_addresses() ? max_copy_bytes : max_copy_bytes / max_copy_count;
  return geometry.row_width == 1 && geometry.get_total_bytes() <= max_bytes &&
         (geometry.get_thread_count() == 1 || !writes_reports(variant.op, variant.result_use));
}

}  // namespace

void check_operation_limits(const Parameters& parameters) {
  const OperationTraits traits = get_operation_traits(parameters.op.value());
  if (traits.has_constant_address && parameters.addresses != Addresses{1}) {
    throw Skipped(fmt::format("{} requires 1 address, but got {}", *parameters.op, *parameters.addresses));
  }
  if (traits.kernel == KernelKind::async && parameters.layout == Layout::random) {
    throw Skipped("red.async cannot target the issuing block, which the random layout includes");
  }
  const std::uint64_t row_bytes = parameters.row_width.value_or(1) * get_type_bytes(parameters.type.value());
  if (traits.kernel == KernelKind::bulk && row_bytes % 16 != 0) {
    throw Skipped(
        fmt::format("{} requires a row of a multiple of 16 bytes, but got {}", *parameters.op, row_bytes));
  }
}

unsigned choose_block_count(const Parameters& parameters, unsigned resident_block_count, unsigned sm_count) {
  const KernelVariant variant = get_kernel_variant(parameters);
  const Addresses addresses = parameters.addresses.value();
  const bool is_slow =
      variant.space == Space::host ||
      (variant.space == Space::global && get_implementation(variant) == Implementation::cas_loop);
  unsigned block_count = resident_block_count;
  if (parameters.sm_fraction) {
    if (variant.space == Space::cluster) throw Skipped("sm_fraction does not support cluster memory");
    // The scheduler gives an SM a second block only after every SM has one.
    block_count = std::max(1U, static_cast<unsigned>(std::lround(*parameters.sm_fraction * sm_count)));
  }
  if (!is_slow || addresses.is_per_thread()) return block_count;
  // Each of k threads in a CAS loop on one counter makes about k/2 attempts, so a full GPU on one counter
  // would take a minute per round. This limit gives about 2^19 attempts per round. In host memory, where an
  // add to one counter takes about 1 µs, it gives a round of a few milliseconds.
  return std::min(block_count, static_cast<unsigned>(std::sqrt(static_cast<double>(addresses.count))));
}

unsigned count_cluster_blocks(cudaError_t status, int cluster_count) {
  try {
    check_cuda(status, "cudaOccupancyMaxActiveClusters");
  } catch (const CudaError& error) {
    if (error.code() != cudaErrorInvalidClusterSize) throw;
    cluster_count = 0;
  }
  if (cluster_count == 0)
    throw Skipped(fmt::format("the device cannot run a cluster of {} blocks", cluster_blocks));
  return cluster_count * cluster_blocks;
}

std::uint64_t get_l2_footprint(const AddressLayout& addresses, unsigned row_bytes) {
  const auto round_to_lines = [](std::uint64_t bytes) {
    return (bytes + line_bytes - 1) / line_bytes * line_bytes;
  };
  return round_to_lines(addresses.counter_count *
                        std::min<std::uint64_t>(addresses.stride, round_to_lines(row_bytes)));
}

unsigned get_shared_bytes(const KernelVariant& variant, const LaunchGeometry& geometry) {
  if (get_operation_traits(variant.op).kernel == KernelKind::bulk)
    return geometry.row_width * get_type_bytes(variant.type);
  if (get_operation_traits(variant.op).kernel == KernelKind::async)
    return geometry.get_table_bytes() + sizeof(std::uint64_t);  // an mbarrier
  return has_single_table(variant.space) ? 0 : geometry.get_table_bytes();
}

CounterPlacement make_counter_placement(const KernelVariant& variant, const LaunchGeometry& geometry,
                                        std::size_t l2_bytes, std::size_t free_bytes) {
  if (geometry.space != Space::global) return CounterPlacement(geometry.get_total_bytes());
  return {geometry.get_total_bytes(), allows_short_launches(variant, geometry, l2_bytes) ? max_copy_count : 1,
          free_bytes};
}

std::vector<unsigned> split_rounds(std::uint64_t rounds, unsigned copy_count) {
  std::vector<unsigned> launches(std::clamp<std::uint64_t>(rounds / min_launch_rounds, 1, copy_count));
  for (std::size_t i = 0; i < launches.size(); ++i)
    launches[i] = static_cast<unsigned>((rounds + i) / launches.size());
  return launches;
}

}  // namespace atombench::atomics
