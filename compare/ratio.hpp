// Ratios between cases of one result set that differ in one parameter.
#pragma once

#include <cstddef>
#include <set>
#include <string_view>
#include <vector>

#include "compare/result_set.hpp"
#include "core/value.hpp"

namespace atombench {

struct RatioSpec {
  std::size_t field_index = 0;  // into get_fields(Parameters)
  std::set<Value> numerators;
  Value denominator;

  [[nodiscard]] std::string_view get_parameter_name() const {
    return get_fields(Parameters{}).at(field_index).name;
  }
  // CUDA's intrinsics, which only relaxed cases at the default scope use, compile to other instructions.
  [[nodiscard]] bool requires_atomic_ref() const {
    return get_parameter_name() == "scope" || get_parameter_name() == "ordering";
  }
};

// The pointers are into the result set.
struct CaseRatio {
  const CaseResult* numerator = nullptr;
  const CaseResult* denominator = nullptr;
  Ratio ratio;  // of speeds
};

// One per numerator case that `is_selected` accepts, if both it and its denominator have a speed.
std::vector<CaseRatio> compute_case_ratios(const ResultSet& result_set, const RatioSpec& spec, Metric metric,
                                           const CaseFilter& is_selected);

}  // namespace atombench
