#include "compare/regression.hpp"

#include <catch2/catch_test_macros.hpp>

#include "compare/references.hpp"
#include "tests/compare/runs.hpp"

using namespace atombench;
using namespace atombench::fixtures;

namespace {

const Parameters kernel = make_classic_histogram(1);

// Owns the runs that its checks point into.
struct Check {
  explicit Check(const std::vector<Result>& candidates,
                 const std::vector<Result>& references = {make_gpu_result()}, double max_loss = 0.05)
      : input{make_runs(references), make_runs(candidates)},
        gpus(check_regressions(input, {.max_loss = max_loss})) {}

  [[nodiscard]] std::vector<bool> get_passes() const {
    std::vector<bool> passes;
    passes.reserve(gpus.size());
    for (const GpuCheck& check : gpus) passes.push_back(check.has_passed());
    return passes;
  }
  [[nodiscard]] bool fails_with(RunDefect defect) const {
    return !gpus.at(0).has_passed() && gpus.at(0).defects.contains(defect);
  }

  CheckInput input;
  std::vector<GpuCheck> gpus;
};

Result keep_benchmarks(Result result, const std::set<Benchmark>& benchmarks) {
  std::erase_if(result.records,
                [&](const Record& record) { return !benchmarks.contains(record.parameters.benchmark); });
  return result;
}

}  // namespace

TEST_CASE("one slow GPU of four fails, and the others pass") {
  const Check check(
      {make_gpu_run("a"), make_gpu_run("b", 1.3), make_gpu_run("c", 1.02), make_gpu_run("d", 0.8)});
  CHECK(check.get_passes() == std::vector{true, false, true, true});
}

TEST_CASE("a GPU fails if any of its runs fails") {
  std::vector runs(5, make_gpu_run("a"));
  CHECK(Check(runs).get_passes() == std::vector{true});
  SECTION("slow") { slow_down(find_record(runs[3], kernel), 1 / 0.9); }
  SECTION("failed") { set_outcome(find_record(runs[3], kernel), Outcome::failed, "wrong count"); }
  SECTION("a slow repeat") { runs[3].records.push_back(make_record_at_rate(kernel, 0.9 * 1.25)); }
  SECTION("a failed repeat") {
    runs[3].records.push_back({.parameters = kernel, .outcome = Outcome::failed});
  }
  const Check check(runs);
  CHECK(check.get_passes() == std::vector{false});
  CHECK(check.gpus[0].count_cases(CaseStatus::failed) == 1);
  CHECK(check.gpus[0].cases.front().run->file == "3.json");
  CHECK(check.gpus[0].cases.front().record->parameters == kernel);
}

TEST_CASE("runs without a UUID count as separate GPUs") {
  CHECK(Check({make_gpu_result(), make_gpu_result()}).get_passes() == std::vector{true, true});
}

TEST_CASE("a loss fails only above the threshold") {
  CHECK(Check({make_gpu_run("a", 1.25)}, {make_gpu_result()}, 0.19).get_passes() == std::vector{false});
  CHECK(Check({make_gpu_run("a", 1.25)}, {make_gpu_result()}, 0.21).get_passes() == std::vector{true});
}

TEST_CASE("a loss between the threshold and the tolerance is counted as inconclusive") {
  Result result = make_gpu_result();
  slow_down(find_record(result, make_uniform_histogram("global", 4096)), 1.8);
  const Check check({result});
  CHECK(check.get_passes() == std::vector{true});
  CHECK(check.gpus[0].count_cases(CaseStatus::inconclusive) == 2);  // with the launch overhead
}

TEST_CASE("a run without enough evidence does not pass") {
  CHECK(Check({make_gpu_result("Model B")}).fails_with(RunDefect::no_reference));
  CHECK(Check({keep_benchmarks(make_gpu_result(), {Benchmark::ceiling})})
            .fails_with(RunDefect::no_comparable_case));
  CHECK(Check({keep_benchmarks(make_gpu_result(), {Benchmark::ceiling, Benchmark::overheads})})
            .fails_with(RunDefect::inconclusive));
  CHECK(Check({make_gpu_run("a", 1.03)}, {make_gpu_result()}, 0.01).fails_with(RunDefect::inconclusive));

  Result skipped = make_gpu_result();
  for (Record& record : skipped.records) set_outcome(record, Outcome::skipped, "no memory");
  CHECK(Check({skipped}).get_passes() == std::vector{false});
  CHECK(Check({skipped}, {skipped}).fails_with(RunDefect::no_comparable_case));

  Result subset = keep_benchmarks(make_gpu_result(), {Benchmark::atomics});
  CHECK(Check({subset}).get_passes() == std::vector{true});
  subset.partial = true;
  CHECK(Check({subset}).fails_with(RunDefect::partial));
}

TEST_CASE("cases of another workload version are reported, and do not fail") {
  Result result = make_gpu_result();
  for (Record& record : result.records) {
    if (record.parameters.benchmark != Benchmark::density) continue;
    record.parameters.version += 10;
    slow_down(record, 2);
  }
  const Check check({result});
  CHECK(check.get_passes() == std::vector{true});
  CHECK(check.gpus[0].count_cases(CaseStatus::unmatched) == 2);
  CHECK(check.gpus[0].version_mismatches == std::set{Benchmark::density});
}

TEST_CASE("a GPU is checked against its own earlier runs, or else against the model's median") {
  const std::vector references{make_gpu_run("a", 0.8), make_gpu_run("b"), make_gpu_run("c"),
                               make_gpu_run("d"),      make_gpu_run("e"), make_gpu_run("f", 2)};
  const Check check({make_gpu_run("a"), make_gpu_run("x"), make_gpu_run("y", 1 / 0.9)}, references);
  CHECK(check.get_passes() == std::vector{false, true, false});
}

TEST_CASE("the reference of a model is its first source") {
  Result older = make_gpu_result();
  older.date = "2025-01-01T00:00:00Z";
  const SharedRuns runs =
      make_runs({make_gpu_result(), make_gpu_result("Model B"), older, make_gpu_result("Model B")});
  const auto check_roles = [&](RunSources sources, const SharedRuns& references,
                               const SharedRuns& candidates) {
    const CheckInput input = select_references(std::move(sources));
    CHECK(std::ranges::is_permutation(input.references, references));
    CHECK(std::ranges::is_permutation(input.candidates, candidates));
  };
  check_roles({.stored = SharedRuns{runs[0]}, .operands = {{runs[1]}, {runs[2]}, {runs[3]}}}, {runs[0]},
              {runs[1], runs[2], runs[3]});
  check_roles({.operands = {{runs[0]}, {runs[1]}, {runs[2]}, {runs[3]}}}, {runs[0], runs[1]},
              {runs[2], runs[3]});
  check_roles({.operands = {{runs[0]}, {runs[1]}}}, {runs[0]}, {runs[1]});
  check_roles({.baseline = {runs[2]}, .operands = {{runs[0]}, {runs[2]}}}, {runs[2]}, {runs[0]});
  check_roles({.operands = {{runs[0], runs[2]}}}, {runs[2]}, {runs[0]});
}

TEST_CASE("a single directory of several GPUs has no reference") {
  const SharedRuns runs = make_runs({make_gpu_run("a"), make_gpu_run("b"), make_gpu_run("c")});
  CHECK_THROWS_AS(select_references({.operands = {runs}}), std::invalid_argument);
}
