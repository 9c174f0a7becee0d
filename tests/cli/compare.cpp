#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <set>

#include "io/results/result_file.hpp"
#include "io/results/result_format.hpp"
#include "tests/cli/program.hpp"
#include "tests/compare/runs.hpp"

namespace atombench::testing {
namespace {

using fixtures::make_gpu_run;

std::string write_file(const TemporaryDirectory& directory, std::string_view name, const Result& result) {
  return directory.write(name, serialize_result(result)).string();
}

std::set<std::string> get_distinct_values(const std::string& csv, std::string_view column) {
  const ArgumentList values = get_csv_column(csv, column);
  return {values.begin(), values.end()};
}

TEST_CASE("the check against the stored results fails a slow GPU, on one screen") {
  Result result = read_result("results/nvidia-h200.json");
  const TemporaryDirectory node;
  result.device.uuid = "healthy";
  write_file(node, "a.json", result);
  const ArgumentList arguments = split_arguments("compare --fail-on-regression 5 --stored", {node.path()});
  CHECK_THAT(run_program({arguments}).out, ContainsSubstring("\nPASS  H200 healthy, 1 run"));

  result.device.uuid = "slow";
  for (Record& record : result.records) fixtures::slow_down(record, 1.3);
  write_file(node, "b.json", result);
  const std::string text = run_program({arguments}, 1).out;
  CHECK_THAT(text, ContainsSubstring("\nPASS  H200 healthy") && ContainsSubstring("\nFAIL  H200 slow"));
  CHECK(std::ranges::count(text, '\n') <= 24);
}

TEST_CASE("the check takes before and after as two files, or as one directory in date order") {
  const TemporaryDirectory directory;
  Result slower = make_gpu_run("a", 1.3);
  slower.date = "2026-02-01T00:00:00Z";
  const std::string after = write_file(directory, "a.json", slower);
  const std::string before = write_file(directory, "b.json", make_gpu_run("a"));
  const auto run_check = [](const ArgumentList& arguments, int status) {
    return run_program({split_arguments("compare --fail-on-regression 5%", arguments)}, status);
  };
  run_check({before, after}, 1);
  run_check({after, before}, 0);
  run_check({after, before, "--baseline", before}, 1);
  run_check({directory.path()}, 1);
  run_check({directory.path(), "--no-fold"}, 1);
  CHECK_THAT(run_check({before, after, "--table", "changes"}, 1).out,
             ContainsSubstring("slower") && ContainsSubstring("\nFAIL"));
  CHECK_THAT(run_check({"--stored", before}, 1).out, ContainsSubstring("no reference"));
  CHECK_THAT(run_check({before, before, "--benchmark", "ceiling"}, 1).out,
             ContainsSubstring("inconclusive:"));
  CHECK_THAT(run_check({}, 2).err, ContainsSubstring("--stored DIR"));

  const ProcessResult csv = run_check({before, after, "--format", "csv"}, 1);
  CHECK(get_distinct_values(csv.out, "verdict") == std::set<std::string>{"", "inconclusive", "slower"});
  CHECK_THAT(csv.err, ContainsSubstring("\nFAIL"));
}

TEST_CASE("a power-capped GPU in a directory is named in every format") {
  const TemporaryDirectory directory;
  for (const std::string name : {"a", "b", "c"}) {
    Result result = make_gpu_run(name);
    result.device.power_limit_watts = name == "a" ? 300 : 700;
    write_file(directory, name + ".json", result);
  }
  const auto names_gpu = ContainsSubstring("power_limit_watts is 300");
  CHECK_THAT(run_program({split_arguments("compare --format markdown", {directory.path()})}).out,
             ContainsSubstring("is 300, not 700"));
  CHECK_THAT(run_program({split_arguments("compare --format csv", {directory.path()})}).err, names_gpu);
}

TEST_CASE("the option --where takes a list of values per parameter") {
  const TemporaryDirectory directory;
  const std::string file = write_file(directory, "a.json", fixtures::make_gpu_result());
  const auto run_filter = [&](const std::string& conditions, int status = 0) {
    return run_program({split_arguments("compare --format csv --where", {conditions, file})}, status);
  };
  const std::string csv = run_filter("strategy=tuned,cub,bins=256,2^20").out;
  CHECK(get_distinct_values(csv, "strategy") == std::set<std::string>{"cub", "tuned"});
  CHECK(get_distinct_values(csv, "bins") == std::set<std::string>{"1048576", "256"});
  CHECK(run_filter("strategy=tuned,bins=256,strategy=cub,bins=2^20").out == csv);
  CHECK_THAT(run_filter("f32,bins=256", 2).err, ContainsSubstring("expected NAME=VALUE"));
  CHECK_THAT(run_filter("type=f32,f16", 2).err,
             ContainsSubstring("type=f16") && ContainsSubstring("f32, f64"));
  CHECK_THAT(run_filter("type=f64,bins=256", 2).err, ContainsSubstring("no case matches all of"));
  CHECK_THAT(run_program({split_arguments("compare --help")}).out, ContainsSubstring("ordering,"));
}

TEST_CASE("the option --ratio shows only the cases that have one, in every format") {
  const TemporaryDirectory directory;
  const std::string file = write_file(directory, "a.json", fixtures::make_gpu_result());
  const auto run_ratio = [&](std::string_view options, int status = 0) {
    return run_program({split_arguments("compare --ratio " + std::string(options), {file})}, status);
  };
  const std::string csv = run_ratio("f64/f32 --benchmark atomics --format csv").out;
  const ArgumentList ratios = get_csv_column(csv, "ratio");
  CHECK(ratios.size() == 4);
  for (const std::string& ratio : ratios) CHECK(std::stod(ratio) == Catch::Approx(0.5));
  CHECK(get_distinct_values(csv, "ratio_denominator") == std::set<std::string>{"f32"});
  // The filter selects numerators, and does not remove their denominators.
  CHECK(get_csv_column(run_ratio("strategy=tuned,cub/global --where strategy=tuned --format csv").out,
                       "strategy") == ArgumentList(3, "tuned"));
  CHECK_THAT(run_ratio("f64/f32 --format json").out, ContainsSubstring("\"ratio_parameter\""));
  for (const std::string format : {"table", "markdown", "latex", "html"}) {
    CHECK_THAT(run_ratio("f64/f32 --format " + format).out, ContainsSubstring("0.50"));
  }
  CHECK_THAT(run_ratio("f64", 2).err, ContainsSubstring("expected [NAME=]VALUE"));
  CHECK_THAT(run_ratio("f16/f32", 2).err, ContainsSubstring("these results have none"));
  CHECK_THAT(run_ratio("1/200", 2).err, ContainsSubstring("addresses, bins"));
  CHECK_THAT(run_ratio("f32/f32", 2).err, ContainsSubstring("different values"));
  CHECK_THAT(run_ratio("density/atomics", 2).err, ContainsSubstring("different workloads"));
  CHECK_THAT(run_ratio("f64/f32 --table cases", 2).err, ContainsSubstring("--table"));
  CHECK_THAT(run_ratio("f64/f32 --benchmark histogram", 1).err, ContainsSubstring("no ratio"));
}

}  // namespace
}  // namespace atombench::testing
