#include "compare/change.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "tests/compare/runs.hpp"

using namespace atombench;
using namespace atombench::fixtures;

namespace {

const Parameters kernel = make_classic_histogram(1);

Change compare_results(const Result& before, const Result& after, const Parameters& parameters = kernel) {
  const ResultSet before_set(before);
  const ResultSet after_set(after);
  return compare_case({.before = &before_set, .after = &after_set}, parameters, Metric::rate);
}

// Compares `record` on GPU "a" with the same at `speed_ratio` times its speed on GPU `uuid`.
Change compare_record(Record record, double speed_ratio, const char* uuid = "b") {
  Result before = make_gpu_run("a");
  Result after = make_gpu_run(uuid);
  before.device.l2_bytes = 50 << 20;
  before.records = {record};
  slow_down(record, 1 / speed_ratio);
  after.records = {record};
  return compare_results(before, after, record.parameters);
}

Record make_placement_record(std::size_t slow_count, double slowdown = 1) {
  Record record = make_record_at_rate(make_uniform_histogram("global", 4096), 35);
  record.seconds.assign(32, slowdown * 8e-3);
  record.placements = record.seconds.size();
  for (std::size_t i = 0; i < slow_count; ++i) record.seconds[i] *= 1.85;
  return record;
}

Verdict compare_records(const Record& before_record, const Record& after_record) {
  Result before = make_gpu_result();
  Result after = make_gpu_result();
  before.records = {before_record};
  after.records = {after_record};
  return compare_results(before, after, before_record.parameters).verdict;
}

}  // namespace

TEST_CASE("a steady case has a narrower tolerance on the same GPU than between two") {
  const Record record = make_record_at_rate(make_uniform_histogram("tuned", 256), 8);
  CHECK(compare_record(record, 0.98, "a").verdict == Verdict::within_noise);
  CHECK(compare_record(record, 0.97, "a").verdict == Verdict::slower);
  CHECK(compare_record(record, 0.97).verdict == Verdict::within_noise);
  CHECK(compare_record(record, 0.95).verdict == Verdict::slower);
  CHECK(compare_record(record, 1.05).verdict == Verdict::faster);
}

TEST_CASE("each class tolerates its variation between healthy GPUs, but not a large loss") {
  const auto make_distributed = [](const char* strategy, Distribution distribution) {
    return make_histogram_parameters(strategy, Type::f32, 4096, distribution, events);
  };
  Parameters system_fence = make_add_parameters(Type::u32, contention_rows.back());
  system_fence.scope = Scope::system;
  system_fence.ordering = Ordering::seq_cst;
  const Parameters sorted_probe{
      .benchmark = Benchmark::architecture, .probe = Probe::validation, .distribution = Distribution::sorted};
  struct Row {
    Record record;
    Variability variability;
    double healthy_ratio;
    double faulty_ratio;
  };
  for (const Row& row : std::vector<Row>{
           {make_record_at_rate(make_uniform_histogram("tuned", 1 << 24), 150), Variability::dram, 0.94,
            0.85},
           {make_record_at_rate(make_distributed("cub", Distribution::skewed), 80), Variability::contention,
            0.89, 0.75},
           {make_record_at_rate(make_add_parameters(Type::u64, contention_rows.back(), Space::cluster), 50),
            Variability::topology, 0.77, 0.6},
           {make_record_at_rate(make_uniform_histogram("global", 4096), 35), Variability::placement,
            19.0 / 35, 0.4},
           {make_record_at_rate(sorted_probe, 20), Variability::contention, 0.87, 0.75},
           {make_record_at_rate(system_fence, 1), Variability::platform, 0.12, 0.05},
           {make_timed_record(make_overhead_parameters(Study::startup, "launch"), 4e-6), Variability::host,
            0.5, 0.1},
           {make_record_at_rate(make_uniform_histogram("tuned", 256), events / 6e3), Variability::steady, 0.9,
            0.7},  // 6 µs
       }) {
    CAPTURE(format_case_name(row.record.parameters));
    CHECK(compare_record(row.record, 1).tolerance.variability == row.variability);
    CHECK(compare_record(row.record, row.healthy_ratio).verdict == Verdict::inconclusive);
    CHECK(compare_record(row.record, 1 / row.healthy_ratio).verdict == Verdict::inconclusive);
    CHECK(compare_record(row.record, row.faulty_ratio).verdict == Verdict::slower);
  }
}

TEST_CASE("an overhead study that is skipped is unmatched, and one that fails is broken") {
  const Parameters overhead = make_overhead_parameters(Study::startup, "launch");
  Result after = make_gpu_result();
  set_outcome(find_record(after, overhead), Outcome::skipped, "no CUPTI");
  CHECK(compare_results(make_gpu_result(), after, overhead).verdict == Verdict::unmatched);
  set_outcome(find_record(after, overhead), Outcome::failed, "wrong sum");
  CHECK(compare_results(make_gpu_result(), after, overhead).verdict == Verdict::broken);
}

TEST_CASE("host times on different CPU models are never faster or slower") {
  Result after = make_gpu_run("b", 100);
  after.system.cpu = "another CPU";
  CHECK(
      compare_results(make_gpu_result(), after, make_overhead_parameters(Study::startup, "launch")).verdict ==
      Verdict::inconclusive);
  CHECK(compare_results(make_gpu_result(), after).verdict == Verdict::slower);
}

TEST_CASE("noise widens the tolerance only if it is in the reference") {
  const Record quiet = make_record_at_rate(kernel, 1);
  Record noisy = quiet;
  noisy.seconds[0] = noisy.seconds[1] = noisy.seconds[0] / 2;
  noisy.disturbed = true;
  const auto make_slower = [](Record record, double factor) {
    slow_down(record, factor);
    return record;
  };
  CHECK(compare_records(quiet, make_slower(noisy, 1.11)) == Verdict::slower);
  CHECK(compare_records(noisy, make_slower(quiet, 1.11)) == Verdict::inconclusive);
  CHECK(compare_records(noisy, make_slower(quiet, 2.2)) == Verdict::slower);
}

TEST_CASE("a few slow placements are not a slower GPU") {
  CHECK(compare_records(make_placement_record(0), make_placement_record(5)) == Verdict::inconclusive);
  CHECK(compare_records(make_placement_record(0), make_placement_record(5, 1.11)) == Verdict::slower);
  CHECK(compare_records(make_placement_record(0), make_placement_record(0, 1.11)) == Verdict::slower);
}

TEST_CASE("a case that lost its valid time is broken") {
  Result result = make_gpu_result();
  Record& record = find_record(result, kernel);
  SECTION("failed") { set_outcome(record, Outcome::failed, "wrong count"); }
  SECTION("skipped") { set_outcome(record, Outcome::skipped, "no memory"); }
  SECTION("wrong") { record.outcome = Outcome::wrong; }
  SECTION("not reached") {
    result.records.clear();
    CHECK(compare_results(make_gpu_result(), result).verdict == Verdict::unmatched);
    result.partial = true;
  }
  CHECK(compare_results(make_gpu_result(), result).verdict == Verdict::broken);
}

TEST_CASE("an aggregate is broken if any of its runs is") {
  std::vector results(3, make_gpu_result());
  set_outcome(find_record(results[1], kernel), GENERATE(Outcome::failed, Outcome::skipped), "no memory");
  const ResultSet before(make_gpu_result());
  const ResultSet after(make_runs(results));
  CHECK(compare_case({&before, &after}, kernel, Metric::rate).verdict == Verdict::broken);
}

TEST_CASE("an aggregate is slower if most of its runs are, whatever its range") {
  std::vector results(4, make_gpu_run("a", 10));
  results.push_back(make_gpu_run("a"));
  const ResultSet before(make_gpu_result());
  const ResultSet after(make_runs(results));
  CHECK(compare_case({&before, &after}, kernel, Metric::rate).verdict == Verdict::slower);
}

TEST_CASE("two result sets of one model make a pair, with the baseline first") {
  const std::vector<ResultSet> result_sets =
      make_result_sets(std::vector{make_gpu_result("A"), make_gpu_result("B"), make_gpu_result("A"),
                                   make_gpu_result("C"), make_gpu_result("C"), make_gpu_result("C")});
  REQUIRE(make_run_pairs(result_sets, nullptr).size() == 1);
  CHECK(make_run_pairs(result_sets, nullptr)[0].after == &result_sets[2]);
  CHECK(make_run_pairs(result_sets, &result_sets[2])[0].before == &result_sets[2]);
}
