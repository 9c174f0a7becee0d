// Same address against independent addresses, across GPU architectures.
#pragma once

#include <cstdint>
#include <vector>

#include "report/tables/cross_gpu.hpp"

namespace atombench {

enum class AddressSharing : std::uint8_t { same_address, classic_bins, independent };

// A workload that publications have figures for. A cell is filled only by a case with exactly these
// parameters.
struct GenerationsWorkload {
  std::string_view operation;
  std::string_view addresses;
  Parameters parameters;
  AddressSharing sharing;
};

const std::vector<GenerationsWorkload>& get_generations_workloads();

// "Hopper". Empty if the architecture is unknown.
std::string get_architecture_name(const ResultSet& result_set);

// Every GPU that has one of the workloads, in each of `metrics`.
void add_generations(Document& document, const Comparison& comparison, const std::vector<Metric>& metrics);

// One GPU per architecture, and every GPU for which `is_always_shown` is true.
void add_short_generations(Document& document, const Comparison& comparison,
                           bool (*is_always_shown)(const ResultSet&));

// One paragraph per finding: the range of each main workload over the GPUs, and the same-address penalty.
void add_findings(Document& document, std::span<const ResultSet> result_sets, Metric metric);

}  // namespace atombench
