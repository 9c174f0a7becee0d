// The grid size of a timed case, and the division of a measurement into launches. Needs no GPU.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "atomics/gpu/kernel.hpp"
#include "atomics/launch_geometry.hpp"
#include "harness/gpu/counter_placement.hpp"

namespace atombench::atomics {

// Throws Skipped if the operation does not support the case's addresses or row width.
void check_operation_limits(const Parameters& parameters);

// The blocks of a throughput case, of which the GPU can run `resident_block_count` at once.
unsigned choose_block_count(const Parameters& parameters, unsigned resident_block_count, unsigned sm_count);

// The resident blocks, from the status and the result of cudaOccupancyMaxActiveClusters(). Throws Skipped if
// the device does not support the cluster size.
unsigned count_cluster_blocks(cudaError_t status, int cluster_count);

// The L2 capacity that counters in global memory occupy: the L2 allocates whole lines.
std::uint64_t get_l2_footprint(const AddressLayout& addresses, unsigned row_bytes = line_bytes);

// The dynamic shared memory per block.
unsigned get_shared_bytes(const KernelVariant& variant, const LaunchGeometry& geometry);

// Counters in global memory get a new offset per measurement, and several copies if short launches are cheap.
CounterPlacement make_counter_placement(const KernelVariant& variant, const LaunchGeometry& geometry,
                                        std::size_t l2_bytes, std::size_t free_bytes);

// The rounds of each launch of one measurement. Launch i accesses copy i of the counters.
std::vector<unsigned> split_rounds(std::uint64_t rounds, unsigned copy_count);

}  // namespace atombench::atomics
