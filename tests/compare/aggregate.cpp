#include "compare/aggregate.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/support/results.hpp"

using namespace atombench;
using namespace atombench::fixtures;
using Catch::Approx;
using Catch::Matchers::ContainsSubstring;

namespace {

// Nodes 0 to 8, each 0.1% slower than the previous one.
std::vector<Run> make_cluster_runs() {
  std::vector<Run> runs;
  for (int node = 0; node < 9; ++node) {
    Result result = make_gpu_result();
    result.label = "node" + std::to_string(node);
    for (Record& record : result.records) slow_down(record, 1 + (0.001 * (node - 4)));
    runs.push_back({result, "out/" + std::to_string(node) + ".json"});
  }
  return runs;
}

const Parameters one_bin = make_classic_histogram(1);

}  // namespace

TEST_CASE("runs of one configuration aggregate into a median and a range") {
  std::vector<Run> runs = make_cluster_runs();
  // Half the events in half the time is the same speed.
  Record& prefix = find_record(runs[0].result, one_bin);
  prefix.timed_events = classic::events / 2;
  slow_down(prefix, 0.5);
  const std::vector<ResultSet> result_sets = aggregate_runs(runs, "out");
  REQUIRE(result_sets.size() == 1);
  CHECK(result_sets[0].runs == 9);
  CHECK(result_sets[0].outliers.empty());
  CHECK(result_sets[0].notes.empty());
  CHECK_FALSE(result_sets[0].result().label);
  const CaseResult& case_result = *result_sets[0].find(one_bin);
  CHECK(compute_speed(case_result).value() == Approx(1.25e9));
  CHECK(compute_relative_range(case_result).value().low == Approx(0.996));
  CHECK(compute_relative_range(case_result).value().high == Approx(1.004));
}

TEST_CASE("latencies aggregate by their cycle counts") {
  Parameters chain = make_add_parameters(Type::u32, contention_rows[0]);
  chain.measure = Measure::latency;
  std::vector<Run> runs;
  for (const double cycles : {100, 200, 300, 900}) {
    runs.push_back({make_gpu_result(), ""});
    runs.back().result.records.emplace_back(make_timed_record(chain, 1)).latency_clocks = cycles;
  }
  CHECK(aggregate_runs(runs, "")[0].find(chain)->record->latency_clocks.value() == Approx(250));
}

TEST_CASE("a case that samples placements aggregates into the median of the runs' means") {
  std::vector<Run> runs(3, {make_gpu_result(), ""});
  for (std::size_t i = 0; const double slow_seconds : {5, 9, 97}) {
    Record& record = find_record(runs[i++].result, one_bin);
    record.seconds = {1, 1, 1, slow_seconds};
    record.placements = 4;
  }
  CHECK(aggregate_runs(runs, "")[0].find(one_bin)->metrics.seconds.value() == Approx(3));
}

TEST_CASE("runs of another model or configuration are not aggregated, and are named") {
  std::vector<Run> runs = make_cluster_runs();
  runs[1].result.device.power_limit_watts = 300;
  runs[2].result.system.driver = "570.2";
  runs[3].result.device.mig = true;
  runs[4].result.device.name = "Model B";
  runs[5].result.origin = runs[6].result.origin = Origin::quoted;
  const std::vector<ResultSet> result_sets = aggregate_runs(runs, "out");
  REQUIRE(result_sets.size() == 7);
  CHECK(result_sets[0].runs == 3);
  CHECK(result_sets[0].notes.empty());
  CHECK_THAT(result_sets[1].notes.at(0), ContainsSubstring("node1, where power_limit_watts is 300, not"));
  CHECK_THAT(result_sets[2].notes.at(0), ContainsSubstring("node2, where driver is 570.2, not 580.1"));
  CHECK(result_sets[6].notes.empty());
}

TEST_CASE("an aggregate of different builds names them") {
  std::vector<Run> runs = make_cluster_runs();
  for (Run& run : runs) run.result.build.commit = "abc123";
  runs[7].result.build.commit = "def456";
  CHECK_THAT(aggregate_runs(runs, "out").at(0).notes.at(0),
             ContainsSubstring("2 builds") && ContainsSubstring("abc123") && ContainsSubstring("def456"));
}

TEST_CASE("the runs of a model are ordered by date, not by file name") {
  std::vector<Run> runs{
      {make_gpu_result(), "a.json"}, {make_gpu_result("Model B"), "b.json"}, {make_gpu_result(), "c.json"}};
  runs[0].result.date = "2026-02-01T00:00:00Z";
  runs[0].result.system.driver = "590.1";
  const std::vector<ResultSet> result_sets = aggregate_runs(runs, "out");
  REQUIRE(result_sets.size() == 3);
  CHECK(result_sets[0].path == "c.json");
  CHECK(result_sets[1].path == "a.json");
}

TEST_CASE("slow and failing runs are outliers, and do not move the median") {
  std::vector<Run> runs = make_cluster_runs();
  slow_down(find_record(runs[8].result, one_bin), 2);
  find_record(runs[8].result, one_bin).seconds.at(1) /= 100;  // a wide interval must not hide the run
  set_outcome(find_record(runs[2].result, make_read_ceiling()), Outcome::failed, "ECC error");
  runs[2].result.label.reset();
  slow_down(find_record(runs[3].result, make_overhead_parameters(Study::startup, "launch")), 3);
  const ResultSet result_set = aggregate_runs(runs, "out").at(0);
  CHECK(compute_speed(*result_set.find(one_bin)).value() == Approx(1.25e9));
  CHECK(result_set.find(make_read_ceiling())->is_valid());
  CHECK(result_set.find(make_read_ceiling())->record->note == "failed in 1 of 9 runs (ECC error)");
  REQUIRE(result_set.outliers.size() == 2);
  CHECK(result_set.outliers[0].label == "2.json");
  CHECK(result_set.outliers[0].cases.at(make_read_ceiling()) == 0);
  CHECK(result_set.outliers[1].label == "node8");
  CHECK(result_set.outliers[1].cases.at(one_bin) == Approx(0.5 / 1.004));
}

TEST_CASE("a case that varies on every GPU has no outlier") {
  std::vector<Run> runs = make_cluster_runs();
  for (double slowdown = 1; Run& run : runs) {
    slow_down(find_record(run.result, one_bin), slowdown);
    slowdown += 0.1;
  }
  const ResultSet result_set = aggregate_runs(runs, "out").at(0);
  CHECK(result_set.outliers.empty());
  CHECK(result_set.find(one_bin)->metrics.noisy);
}

TEST_CASE("the repeats of a case within one result are merged") {
  Result result = make_gpu_result();
  const std::size_t case_count = result.records.size();
  result.records.push_back(make_record_at_rate(one_bin, 0.25));
  const ResultSet result_set(result);
  CHECK(result_set.runs == 1);
  CHECK(result_set.case_results().size() == case_count);
  const CaseResult& merged = *result_set.find(one_bin);
  CHECK(compute_speed(merged).value() == Approx(1e9 / 2.4));
  CHECK(merged.record->note == "median of 2 repeats");
  CHECK(result_set.get_sources(merged).size() == 2);
}
