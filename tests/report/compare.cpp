#include <nlohmann/json.hpp>

#include "compare/aggregate.hpp"
#include "tests/report/reports.hpp"

using namespace atombench;
using namespace atombench::fixtures;
using namespace atombench::testing;

TEST_CASE("the quoted files give the figures of the 2012 post") {
  const std::string text = collapse_spaces(render_comparison(
      get_quoted_results(),
      {.baseline = "GTX 580",
       .table_ids = {TableId::classic_histogram, TableId::classic_density, TableId::bare_adds}}));
  CHECK_THAT(text, has("GTX 680† 3,251.7 1.04? 320? 0.982? 11.6× 7.10? 2,183? 6.71? 4.3×\n"));
  CHECK_THAT(text, has("GTX 295 (one GPU)† 596.2 – – – – 0.0440? 73.8?"));
  for (const char* efficiency : {"13.02?", "2.42?", "16.85?", "2.64?", "14.21?", "0.87?"}) {
    CHECK_THAT(text, has(efficiency));
  }
  CHECK_THAT(text, has("RTX 4090† 86,016.0 0.744 8.65 0.283 461 5,354 175\n"));
  CHECK_THAT(text, has("seibert") && has("Burtchell") && has("Inferred for "));
}

TEST_CASE("a ratio follows the metric, and is marked if only one side was measured") {
  const auto make_report = [](Metric metric) {
    return collapse_spaces(render_comparison(
        make_mixed_results(),
        {.baseline = "GTX 680", .metric = metric, .table_ids = {TableId::classic_histogram}}));
  };
  CHECK_THAT(make_report(Metric::rate), has("3.00 60.0 1.50 0.42×‡?\n"));
  CHECK_THAT(make_report(Metric::per_bogogflop), has("3.00 60.0 1.50 0.027×‡?\n"));
  CHECK_THAT(make_report(Metric::per_clock), has("3.00 60.0 1.50 0.22×‡?\n"));
}

TEST_CASE("a ratio of two measured figures has an interval") {
  Result slow = make_gpu_result("Model B");
  slow_down(find_record(slow, make_classic_histogram(1)), 2);
  CHECK_THAT(collapse_spaces(render_comparison({make_gpu_result(), slow}, {.baseline = "Model A"})),
             has(" 0.50× 0.8% "));
  const auto rows = nlohmann::json::parse(
      render_comparison({make_gpu_result(), slow}, {.format = Format::json, .baseline = "Model A"}));
  const auto row = std::ranges::find_if(
      rows, [](const auto& item) { return item["card"] == "Model B" && item["bins"] == 1; });
  CHECK(row->at("ratio") == 0.5);
  CHECK(row->at("ratio_low") < 0.5);
  CHECK(row->at("ratio_high") > 0.5);
}

TEST_CASE("sources are named only for GPUs that are shown") {
  const std::string text = render_comparison(get_quoted_results(), {.table_ids = {TableId::bare_adds}});
  CHECK_THAT(text, has("Burtchell") && !has("seibert"));
  CHECK_THROWS_WITH(render_comparison(get_quoted_results(), {.table_ids = {TableId::changes}}),
                    has("nothing for: changes"));
}

TEST_CASE("two versions of a workload never share a table") {
  Result newer = make_gpu_result("Model B");
  for (Record& record : newer.records) record.parameters.version = 9;
  const std::string text =
      render_comparison({make_gpu_result(), newer}, {.baseline = "Model A", .table_ids = {TableId::cases}});
  CHECK_THAT(text, has("version=9") && !has("ratio"));
}

TEST_CASE("two runs of one GPU show their differences and changes") {
  Result after = make_gpu_result();
  after.device.driver_model = DriverModel::wddm;
  slow_down(find_record(after, make_overhead_parameters(Study::startup, "launch")), 10);
  std::string text = collapse_spaces(render_comparison({make_gpu_result(), after}));
  CHECK_THAT(text, has("driver_model not recorded wddm\n"));
  CHECK_THAT(text, has("4.00 40.0 0.10× 0.8% slower\n"));
  CHECK_THAT(text, has("Kernels: 24 cases compared; 0 faster, 0 slower") &&
                       has("Overheads: 1 case compared; 0 faster, 1 slower"));

  slow_down(find_record(after, make_uniform_histogram("tuned", 256)), 0.8);
  text = collapse_spaces(render_comparison({make_gpu_result(), after}));
  CHECK_THAT(text, has("800 1,000 1.25× 0.8% faster\n") && has("1.00× 0.8% within noise\n"));
  CHECK_THAT(text, has("Kernels: 24 cases compared; 1 faster"));
}

TEST_CASE("an aggregate shows its range and names its outliers") {
  std::vector<Run> runs(5, {make_gpu_result(), "out/a.json"});
  runs[3].result.label = "node3";
  slow_down(find_record(runs[3].result, make_uniform_histogram("tuned", 256)), 2);
  const std::vector<ResultSet> result_sets = aggregate_runs(runs, "out");
  const std::string text =
      collapse_spaces(report_comparison({.result_sets = result_sets}, {}, Format::table));
  CHECK_THAT(text, has(" 800 400–800\n") && has("node3 1 0.50×\n") && has("medians of 5 runs"));
  CHECK_THAT(report_comparison({.result_sets = result_sets}, {}, Format::csv), has(",Model A,5,node3,"));
}
