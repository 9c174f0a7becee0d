#include "compare/ratio.hpp"

#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "core/ordering_baseline.hpp"
#include "tests/support/results.hpp"

using namespace atombench;
using namespace atombench::fixtures;

namespace {

std::vector<double> compute_ratios(const std::vector<Record>& records, std::string_view name,
                                   const Value& numerator, const Value& denominator) {
  const Fields fields = get_fields(Parameters{});
  const auto index = static_cast<std::size_t>(std::ranges::find(fields, name, &Field::name) - fields.begin());
  const ResultSet result_set(Result{.records = records});
  std::vector<double> ratios;
  for (const CaseRatio& case_ratio :
       compute_case_ratios(result_set, {index, {numerator}, denominator}, Metric::rate,
                           [](const Parameters&) { return true; })) {
    ratios.push_back(std::round(1000 * case_ratio.ratio.value) / 1000);
  }
  return ratios;
}

const Parameters one_address = make_add_parameters(Type::u32, contention_rows.front());

}  // namespace

TEST_CASE("a ratio exists only where both cases have a speed") {
  std::vector records{make_record_at_rate(one_address, 2),
                      make_record_at_rate(make_add_parameters(Type::f32, contention_rows.front()), 0.5),
                      make_record_at_rate(make_add_parameters(Type::f32, contention_rows.back()), 600)};
  CHECK(compute_ratios(records, "type", "f32", "u32") == std::vector{0.25});
  set_outcome(records.front(), Outcome::failed, "wrong count");
  CHECK(compute_ratios(records, "type", "f32", "u32").empty());
}

TEST_CASE("a ratio across orderings divides by the atomic_ref case, never by the intrinsic") {
  Parameters seq_cst = one_address;
  seq_cst.ordering = Ordering::seq_cst;
  std::vector records{make_record_at_rate(one_address, 600), make_record_at_rate(seq_cst, 100)};
  CHECK(compute_ratios(records, "ordering", "seq_cst", "relaxed").empty());
  records.push_back(make_record_at_rate(get_ordering_baseline(seq_cst).value(), 400));
  CHECK(compute_ratios(records, "ordering", "seq_cst", "relaxed") == std::vector{0.25});
  CHECK(compute_ratios(records, "ordering", "relaxed", "seq_cst") == std::vector{4.0});
}

TEST_CASE("a ratio ignores the parameters that its own parameter implies") {
  const std::vector spaces{
      make_record_at_rate(one_address, 2),
      make_record_at_rate(make_add_parameters(Type::u32, contention_rows.front(), Space::shared), 200)};
  CHECK(compute_ratios(spaces, "space", "shared", "global") == std::vector{100.0});

  Parameters weighted = make_uniform_histogram("tuned", 256);
  weighted.weighted = true;
  weighted.weights = Weights::unit;
  const std::vector weights{make_record_at_rate(make_uniform_histogram("tuned", 256), 800),
                            make_record_at_rate(weighted, 400)};
  CHECK(compute_ratios(weights, "weighted", true, false) == std::vector{0.5});
  CHECK(compute_ratios(weights, "weights", "unit", {}) == std::vector{0.5});
}

TEST_CASE("a latency is never divided by a throughput") {
  Parameters latency = one_address;
  latency.measure = Measure::latency;
  std::vector records{make_record_at_rate(one_address, 2), make_timed_record(latency, 1)};
  records.back().latency_clocks = 500;
  CHECK(compute_ratios(records, "measure", "latency", "throughput").empty());
}
