#include "report/regression.hpp"

#include "tests/compare/runs.hpp"
#include "tests/report/reports.hpp"

using namespace atombench;
using namespace atombench::fixtures;
using namespace atombench::testing;
using Catch::Matchers::ContainsSubstring;

namespace {

std::string check_and_report(const std::vector<Result>& candidates,
                             Verbosity verbosity = Verbosity::summary) {
  Result reference = make_gpu_result();
  reference.device.power_limit_watts = 700;
  const CheckInput input{make_runs({reference}), make_runs(candidates)};
  return report_regressions(input, check_regressions(input, {.max_loss = 0.05}), 0.05, verbosity);
}

}  // namespace

TEST_CASE("the check ends with one line per GPU, and names a power cap and the worst cases") {
  std::vector runs{make_gpu_run("aaaa", 1.3), make_gpu_run("bbbb")};
  runs[0].label = "node\x1b[2J";
  runs[0].device.power_limit_watts = 300;
  runs[1].device.power_limit_watts = 700;
  Record& worst = find_record(runs[0], make_classic_histogram(1));
  slow_down(worst, 2 / 1.3);
  worst.disturbances = {Disturbance::power_cap};
  set_outcome(find_record(runs[0], make_read_ceiling()), Outcome::failed, "ECC error");

  const std::string text = check_and_report(runs);
  CHECK_THAT(text,
             ContainsSubstring("PASS  Model A bbbb, 1 run: 24 cases passed, 0 failed, 1 inconclusive\n"));
  CHECK_THAT(text, ContainsSubstring(
                       "FAIL  node [2J Model A aaaa, 1 run: 0 cases passed, 23 failed, 2 inconclusive\n"
                       "      differs from the reference: power_limit_watts is 300, not 700\n"
                       "      in 0.json:\n"
                       "      failed: ceiling strategy=read (ECC error)\n"
                       "      -50.0% (limit 5.0%, power-cap): histogram "));
  CHECK(text.find("PASS") < text.find("FAIL"));
  CHECK(std::ranges::count(text, '\n') == 11);
  CHECK(std::ranges::count(check_and_report(runs, Verbosity::all_cases), '\n') == 11 + 22 + 1);
}

TEST_CASE("a run that cannot be checked is called inconclusive") {
  CHECK_THAT(
      check_and_report({make_gpu_result("Model B")}),
      ContainsSubstring("FAIL  Model B 0.json") && ContainsSubstring("inconclusive: there is no reference"));
}

TEST_CASE("a 10% loss fails every steady case of the stored GPUs, and most cases are steady") {
  for (const Result& reference : read_results(std::vector<std::filesystem::path>{"results"})) {
    if (reference.origin != Origin::measured) continue;
    CAPTURE(reference.device.name);
    Result slower = reference;
    slower.device.uuid.reset();
    for (Record& record : slower.records) {
      slow_down(record, 1 / 0.9);
      if (record.latency_clocks) *record.latency_clocks /= 0.9;
      record.disturbed = true;
    }
    const CheckInput input{make_runs({reference}), make_runs({slower})};
    const GpuCheck check = check_regressions(input, {.max_loss = 0.05}).at(0);
    CHECK(check.count_cases(CaseStatus::passed) == 0);
    CHECK(check.count_cases(CaseStatus::failed) > 2 * check.count_cases(CaseStatus::inconclusive));
  }
}
