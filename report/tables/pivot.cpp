#include "report/tables/pivot.hpp"

#include "core/containers.hpp"
#include "core/workloads.hpp"

namespace atombench {

Pivot make_pivot(std::string_view title, const Cases& cases, ExtractSeries extract_series,
                 std::size_t min_series) {
  Cases row_keys;
  std::map<Parameters, std::vector<std::pair<std::string, Parameters>>> cases_by_row;
  for (const Parameters& parameters : cases) {
    Parameters row_key = parameters;
    std::string series = extract_series(row_key);
    auto& row = cases_by_row[row_key];
    if (row.empty()) row_keys.push_back(row_key);
    row.emplace_back(std::move(series), parameters);
  }
  std::erase_if(row_keys,
                [&](const Parameters& row_key) { return cases_by_row[row_key].size() < min_series; });
  Pivot pivot{.keys = make_case_table(title, row_keys)};
  for (const Parameters& row_key : row_keys) {
    const auto& row = cases_by_row[row_key];
    pivot.rows.emplace_back(row.begin(), row.end());
    for (const auto& [series, parameters] : row) {
      if (!std::ranges::contains(pivot.series, series)) pivot.series.push_back(series);
    }
  }
  return pivot;
}

Cases select_cases(std::span<const ResultSet> result_sets, bool (*predicate)(const Parameters&)) {
  Cases cases;
  for (const ResultSet& result_set : result_sets) {
    for (const CaseResult& case_result : result_set.case_results()) {
      if (predicate(case_result.parameters())) cases.push_back(case_result.parameters());
    }
  }
  return to_vector(group_parameters(cases, {}) | std::views::join);
}

bool is_relaxed_add(const Parameters& parameters) {
  if (!parameters.type || !parameters.space || !parameters.addresses || !parameters.layout) return false;
  Parameters expected = make_atomics_parameters(Op::add, *parameters.type, *parameters.space,
                                                *parameters.addresses, *parameters.layout);
  expected.measure = parameters.measure;
  expected.returned = parameters.returned;
  return parameters == expected;
}

bool is_ordering_case(const Parameters& parameters) {
  Parameters relaxed = parameters;
  const Parameters reference =
      make_atomics_parameters(Op::add, Type::u32, parameters.space.value_or(Space::global), {}, {});
  relaxed.strategy.reset();
  relaxed.scope = reference.scope;
  relaxed.ordering = reference.ordering;
  const bool is_measured_alike =
      parameters.measure == Measure::latency ||
      (parameters.measure == Measure::throughput && parameters.returned == Returned::unused);
  return is_relaxed_add(relaxed) && is_measured_alike && parameters.type == Type::u32 &&
         parameters.layout == Layout::packed &&
         (parameters.addresses == Addresses{1} || parameters.addresses == Addresses::per_thread());
}

std::string extract_ordering(Parameters& parameters) {
  const bool is_intrinsic = is_relaxed_add(parameters) && parameters.space != Space::host;
  parameters.strategy.reset();
  const std::string ordering = extract_parameter<&Parameters::ordering>(parameters);
  return is_intrinsic ? "atomicAdd" : ordering;
}

}  // namespace atombench
