#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <numbers>

#include "tests/cli/program.hpp"
#include "tests/io/samples/user_files.hpp"

namespace atombench::testing {
namespace {

ProcessResult run_values(const std::string& line, const std::string& device, const std::string& input,
                         int status = 0) {
  return run_program(
      {.arguments = split_arguments(line + " --input - --values --device", {device}), .input = input},
      status);
}

Values parse_column(const std::string& csv, std::string_view column) {
  Values values;
  for (const std::string& cell : get_csv_column(csv, column)) values.push_back(std::stod(cell));
  return values;
}

DEVICE_TEST_CASE(counts, "the --values option prints a histogram over the data's finite extent") {
  const std::string input = GENERATE(std::string("0\n1\n1.5\ninf\n4\n4\n"),
                                     std::string("Title\r\nid;X\r\na;0\r\nb;1\r\nc;1,5\r\nd;4\r\ne;4\r\n"),
                                     make_npy_header("<f4", "5,") + to_bytes<float>({0, 1, 1.5, 4, 4}));
  CHECK(run_values("histogram --bins 4", device, input).out ==
        "left,right,count\n0,1,1\n1,2,2\n2,3,0\n3,4,2\n");
}

DEVICE_TEST_CASE(edges, "printed edges read back as the edges that were used") {
  const std::string csv = run_values("histogram --bins 10 --range 0:1", device, "0.3\n0.7\n-1\n").out;
  // 3 * 0.1 and 7 * 0.1 round up, so NumPy counts these one bin lower than their decimals suggest.
  CHECK(parse_column(csv, "count") == Values{0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
  CHECK(parse_column(csv, "left").at(3) == 3 * 0.1);
}

DEVICE_TEST_CASE(weighted, "weights are summed, and dropped rows are reported") {
  const ProcessResult result = run_values("histogram --bins 2 --range -1:1 --column x --weights W", device,
                                          "x,w\n-1,0.25\n,9\n,9\n,9\nnan,9\n0,nan\n1,2\n0.5,4\n");
  CHECK(parse_column(result.out, "count") == Values{0.25, 6});
  CHECK_THAT(result.err, ContainsSubstring("3 ") && ContainsSubstring("empty") && ContainsSubstring("2 ") &&
                             ContainsSubstring("NaN"));
}

DEVICE_TEST_CASE(density, "a density has Scott's bandwidth, and extends three bandwidths beyond the data") {
  const Values data{1, 2, 6};
  const double h = std::sqrt(7.0) * std::pow(3.0, -0.2);
  const std::string csv = run_values("density --points 9", device, "1\n2\n6\n").out;
  const Values x = parse_column(csv, "x");
  const Values estimate = parse_column(csv, "density");
  REQUIRE(x.size() == 9);
  CHECK(std::abs(x.front() - (1 - 3 * h)) < 1e-13);
  CHECK(std::abs(x.back() - (6 + 3 * h)) < 1e-13);
  for (std::size_t i = 0; i < x.size(); ++i) {
    double sum = 0;
    for (const double sample : data) sum += std::exp(-0.5 * std::pow((x[i] - sample) / h, 2));
    CHECK(std::abs(estimate[i] - sum / (3 * h * std::sqrt(2 * std::numbers::pi))) < 1e-12);
  }
}

DEVICE_TEST_CASE(winner, "timing user data reports its contention and the fastest strategy") {
  const ProcessResult result =
      run_program({.arguments = split_arguments("histogram --bins 2 --input - --device", {device}),
                   .input = "0\n1\n1\n1\n"});
  CHECK_THAT(result.out, ContainsSubstring("75") && ContainsSubstring("fastest", Catch::CaseSensitive::No));
}

TEST_CASE("invalid data exits with status 1 and with the cause") {
  const auto [line, input, message] = GENERATE(table<std::string, std::string, std::string>({
      {"histogram", "1\n2\nabc\n", "standard input: line 3: \"abc\" is not a number"},
      {"histogram", "x,y\n1,2\n", "--column"},
      {"histogram", make_npy_header("<f8", "1000000000000,") + to_bytes<double>({1}),
       "declares 1000000000000 elements"},
      {"density", "", "which is empty"},
      {"density", "2\n2\n2\n", "--bandwidth"},
      {"density", "1\n2\ninf\n", "infinite"},
      {"density --column x --weights w", "x,w\n1,1\n2,-1\n3,2\n", "negative"},
  }));
  const ProcessResult result = run_values(line, "cpu", input, 1);
  CHECK_THAT(result.err, ContainsSubstring(message));
  CHECK(result.out.empty());
}

TEST_CASE("the layout options reach the reader") {
  const auto [options, input] = GENERATE(table<std::string, std::string>({
      {"--delimiter , --column @1", "3,60\n1,80\n"},
      {"--delimiter comma --column @1", "3,60\n1,80\n"},
      {"--decimal ,", "3,60\n1,80\n"},
      {"--header 1 --column @2", ",0\n0,3\n1,1\n"},
      {"--header none --missing a,b --missing -9", "a,b\n3\n-9.0\n1\n"},
  }));
  const std::string csv = run_values("histogram --bins 4 --range 0:4 " + options, "cpu", input).out;
  CHECK(parse_column(csv, "count") == Values{0, 1, 0, 1});
}

TEST_CASE("skipped lines and samples that f32 rounds are reported") {
  const ProcessResult result = run_values("histogram --type f32", "cpu", "x\n0.1\n# a\n0.5\n\n0.3\n");
  CHECK_THAT(result.err, ContainsSubstring("changed 2 samples") && ContainsSubstring("1 comment line") &&
                             ContainsSubstring("1 blank line"));
}

TEST_CASE("an invalid input option exits with status 2") {
  const auto [options, message] = GENERATE(table<std::string, std::string>({
      {"--input other.csv", "--input: expected one file, but got 2"},
      {"--delimiter x", "--delimiter: expected one of comma"},
      {"--decimal ;", "--decimal: expected"},
      {"--header yes", "--header: expected a line number"},
  }));
  CHECK_THAT(run_values("histogram " + options, "cpu", "1\n", 2).err, ContainsSubstring(message));
}

}  // namespace
}  // namespace atombench::testing
