// The messages, limits and recorded parameters of the histogram and density commands.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <fstream>
#include <nlohmann/json.hpp>

#include "tests/cli/program.hpp"

namespace atombench::testing {
namespace {

ProcessResult run_on_input(const std::string& line, const std::string& input, int status = 0) {
  return run_program({.arguments = split_arguments(line + " --input - --device cpu"), .input = input},
                     status);
}

std::string make_count_list(int length) {
  std::string list = "1";
  for (int count = 2; count <= length; ++count) list += "," + std::to_string(count);
  return list;
}

TEST_CASE("samples outside the range are reported") {
  const std::string command = GENERATE("histogram", "density");
  const std::string input = "-2\n0\n1\n3\n4\n";
  CHECK_THAT(run_on_input(command + " --range 0:1 --values", input).err,
             ContainsSubstring("outside the range 0:1: 3 of 5 (1 below, 2 above)"));
  CHECK_THAT(run_on_input(command + " --values", input).err, !ContainsSubstring("outside"));
}

TEST_CASE("a histogram reports infinite samples as outside its default range") {
  CHECK_THAT(run_on_input("histogram --values", "2\n2\ninf\n").err,
             ContainsSubstring("outside the range 1.5:2.5: 1 of 3"));
}

TEST_CASE("a density reports the bandwidth that it chose") {
  // 100 × 3^(-1/5)
  CHECK_THAT(run_on_input("density --values", "0\n100\n200\n").err, ContainsSubstring("bandwidth 80.27415"));
  CHECK_THAT(run_on_input("density --values --bandwidth 5", "0\n100\n200\n").err,
             !ContainsSubstring("Scott"));
}

TEST_CASE("a density warns if its grid step exceeds the bandwidth") {
  CHECK_THAT(run_on_input("density --values --range 0:10 --bandwidth 1 --points 6", "5\n").err,
             ContainsSubstring("the grid step 2 exceeds the bandwidth 1"));
  CHECK_THAT(run_on_input("density --values --range 0:10 --bandwidth 1 --points 11", "5\n").err,
             !ContainsSubstring("warning"));
}

TEST_CASE("rows of zero weight do not change a density") {
  const std::string line = "density --values --points 50 --column x --weights w";
  const std::string input = "x,w\n1,1\n2,3\n6,2\n";
  const ArgumentList expected = get_csv_column(run_on_input(line, input).out, "x");
  REQUIRE(expected.size() == 50);
  CHECK(get_csv_column(run_on_input(line, input + "1e6,0\n-1e6,0\n").out, "x") == expected);
}

TEST_CASE("grid points that do not increase are rejected") {
  const auto [options, input, status] = GENERATE(table<std::string, std::string, int>({
      {"--range 1:1 --points 2", "1\n", 2},
      {"--range 1:1.000000000000001 --points 100", "1\n", 2},
      {"--points 100", "1e17\n1e17\n", 1},
  }));
  const ProcessResult result = run_on_input("density --values --bandwidth 1 " + options, input, status);
  CHECK_THAT(result.err, ContainsSubstring("do not increase"));
  CHECK(result.out.empty());
  CHECK(get_csv_column(run_on_input("density --values --bandwidth 1 --range 1:1 --points 1", "1\n").out,
                       "x") == ArgumentList{"1"});
}

TEST_CASE("Scott's rule names a single non-zero weight as the cause of its failure") {
  CHECK_THAT(run_on_input("density --values --column x --weights w", "x,w\n1,0\n2,5\n3,0\n", 1).err,
             ContainsSubstring("at least 2 samples of non-zero weight, but got 1"));
}

TEST_CASE("a result file omits the values that were derived from the user's samples") {
  const auto [line, omitted, recorded] = GENERATE(table<std::string, ArgumentList, ArgumentList>({
      {"histogram", {"lo", "hi"}, {}},
      {"histogram --range 0:1e7", {}, {"lo", "hi"}},
      {"density --points 16", {"lo", "hi", "bandwidth"}, {}},
      {"density --points 16 --bandwidth 1e6", {"lo", "hi"}, {"bandwidth"}},
      {"density --points 16 --range 0:1e7", {"bandwidth"}, {"lo", "hi"}},
  }));
  const TemporaryDirectory directory;
  const ProcessResult result = run_on_input(line + " --strategy private --out " + directory.path().string(),
                                            "1234567\n3e6\n7654321\n");
  CHECK_THAT(result.out, ContainsSubstring("Fastest"));
  const auto record =
      nlohmann::json::parse(std::ifstream(get_only_file(directory.path()))).at("records").back();
  CHECK(record.at("outcome") == "verified");
  for (const std::string& name : omitted) CHECK_FALSE(record.at("parameters").contains(name));
  for (const std::string& name : recorded) CHECK(record.at("parameters").contains(name));
}

TEST_CASE("too many cases are rejected before the input is read") {
  const std::string line = GENERATE("histogram --bins ", "density --points ");
  CHECK_THAT(run_program({.arguments = split_arguments(line + make_count_list(5000) +
                                                       " --input missing.csv --device cpu")},
                         2)
                 .err,
             ContainsSubstring("10000") || ContainsSubstring("10,000"));
}

TEST_CASE("equal values with different spellings give one case") {
  const std::string line = GENERATE("histogram --bins 4096,2^12", "density --bandwidth 0.005,5e-3");
  const ProcessResult result =
      run_program({.arguments = split_arguments(
                       line + " --events 1024,2^10 --strategy private --device cpu --list --format csv")});
  CHECK(std::ranges::count(result.out, '\n') == 2);
}

}  // namespace
}  // namespace atombench::testing
