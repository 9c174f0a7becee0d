#include "normalize/bogogflops.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

using namespace atombench;

TEST_CASE("BogoGFLOPS of known GPUs") {
  struct ResultSet {
    const char* name;
    Capability capability;
    int sms;
    double mhz;
    double expected;
  };
  const ResultSet result_set = GENERATE(values<ResultSet>({
      {"GTX 295", {1, 3}, 30, 1242, 596.2},
      {"GTX 580", {2, 0}, 16, 1544, 1581.1},
      {"GTX 680", {3, 0}, 8, 1058.5, 3251.7},
      {"K40", {3, 5}, 15, 745, 4291.2},
      {"V100", {7, 0}, 80, 1530, 15667.2},
      {"T4", {7, 5}, 40, 1590, 8140.8},
      {"A100", {8, 0}, 108, 1410, 19491.8},
      {"RTX 4090", {8, 9}, 128, 2520, 82575.4},
      {"H200", {9, 0}, 132, 1980, 66908.2},
      {"RTX 5090", {12, 0}, 170, 2407, 104752.6},
  }));
  CAPTURE(result_set.name);
  const Device device{.sms = result_set.sms,
                      .cores_per_sm = find_architecture(result_set.capability).value().cores_per_sm,
                      .clock_mhz = result_set.mhz};
  CHECK_THAT(compute_bogogflops(device).value(), Catch::Matchers::WithinAbs(result_set.expected, 0.05));
}

TEST_CASE("an unpublished architecture is not guessed") {
  CHECK_FALSE(find_architecture({8, 8}));
  CHECK_FALSE(find_architecture({13, 0}));
  CHECK_FALSE(compute_bogogflops({.sms = 10, .clock_mhz = 1000}));
}

TEST_CASE("a CPU has no BogoGFLOPS") {
  CHECK_FALSE(compute_bogogflops({.kind = DeviceKind::cpu, .threads = 8}));
}

TEST_CASE("cores are inferred from FMA throughput") {
  CHECK(infer_cores_per_sm(65036e9, 132, 1980) == 128);
  CHECK(infer_cores_per_sm(67200e9, 132, 1980) == 128);
  CHECK(infer_cores_per_sm(17500e9, 108, 1410) == 64);
}
