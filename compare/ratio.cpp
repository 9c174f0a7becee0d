#include "compare/ratio.hpp"

#include <map>
#include <ranges>

#include "core/containers.hpp"
#include "core/ordering_baseline.hpp"

namespace atombench {
namespace {

using MatchKey = std::pair<Quantity, std::vector<Value>>;

// Equal for cases that differ only in the ratio's parameter and in what that parameter implies. Empty for a
// case that has no like-for-like counterpart.
std::optional<MatchKey> make_match_key(Parameters parameters, const RatioSpec& spec) {
  const Quantity quantity = get_quantity(parameters);
  const std::string_view name = spec.get_parameter_name();
  if (spec.requires_atomic_ref()) {
    const bool uses_atomic_ref = parameters.strategy == atomic_ref_strategy ||
                                 parameters.space == Space::host || get_ordering_baseline(parameters);
    if (!uses_atomic_ref) return std::nullopt;
    parameters.strategy.reset();
  }
  if (name == "space" && parameters.space && parameters.scope == get_default_scope(*parameters.space)) {
    parameters.scope.reset();
  }
  if (name == "weights") parameters.weighted.reset();
  if (name == "weighted" && parameters.weights == Weights::unit) parameters.weights.reset();
  std::vector<Value> values = to_vector(get_fields(parameters) | std::views::transform(&Field::value));
  values.at(spec.field_index) = {};
  return MatchKey{quantity, std::move(values)};
}

}  // namespace

std::vector<CaseRatio> compute_case_ratios(const ResultSet& result_set, const RatioSpec& spec, Metric metric,
                                           const CaseFilter& is_selected) {
  std::map<MatchKey, const CaseResult*> denominators;
  std::vector<std::pair<MatchKey, const CaseResult*>> numerators;
  for (const CaseResult& case_result : result_set.case_results()) {
    const Parameters& parameters = case_result.parameters();
    const Value value = get_fields(parameters).at(spec.field_index).value;
    const bool is_numerator = spec.numerators.contains(value) && is_selected(parameters);
    if (!is_numerator && value != spec.denominator) continue;
    std::optional<MatchKey> key = make_match_key(parameters, spec);
    if (key && is_numerator) {
      numerators.emplace_back(std::move(*key), &case_result);
    } else if (key) {
      denominators.emplace(std::move(*key), &case_result);
    }
  }
  std::vector<CaseRatio> ratios;
  for (const auto& [key, numerator] : numerators) {
    const auto found = denominators.find(key);
    if (found == denominators.end()) continue;
    if (const auto ratio = compute_speed_ratio(*numerator, *found->second, metric)) {
      ratios.push_back({.numerator = numerator, .denominator = found->second, .ratio = *ratio});
    }
  }
  return ratios;
}

}  // namespace atombench
