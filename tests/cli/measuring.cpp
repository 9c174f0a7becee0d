#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <nlohmann/json.hpp>

#include "io/results/result_file.hpp"
#include "tests/cli/program.hpp"

namespace atombench::testing {
namespace {

DEVICE_TEST_CASE(lists, "a list of cases is the product of the parameters, and runs nothing") {
  const TemporaryDirectory directory;
  const std::string csv =
      run_program(
          {split_arguments(
              "histogram --list --format csv --bins 1,2^12 --type f32,f64 --distribution same --events 2^34",
              {"--strategy", device == "cpu" ? "atomic" : "global", "--device", device, "--out",
               directory.path()})})
          .out;
  ArgumentList cases = get_csv_column(csv, "bins");
  const ArgumentList types = get_csv_column(csv, "type");
  for (std::size_t i = 0; i < cases.size(); ++i) cases[i] += types[i];
  std::ranges::sort(cases);
  CHECK(cases == split_arguments("1f32 1f64 4096f32 4096f64"));
  CHECK(is_empty(directory.path()));
}

DEVICE_TEST_CASE(csv, "CSV has the promised columns, and its rate is events over seconds") {
  const std::string line = GENERATE("histogram --bins 200", "density --points 16");
  const std::string csv =
      run_program(
          {split_arguments(line + " --distribution uniform --type f32 --events 4096 --format csv --device",
                           {device})})
          .out;
  for (const std::string& column : split_arguments(
           "device benchmark strategy op space type atomic_type weighted addresses bins points at "
           "distribution events_per_clock bogogflops events_per_s_per_bogogflop")) {
    CHECK(get_csv_column(csv, column).size() >= 2);
  }
  const ArgumentList rates = get_csv_column(csv, "events_per_s");
  CHECK(get_csv_column(csv, "verified") == ArgumentList(rates.size(), "true"));
  CHECK(get_csv_column(csv, "origin") == ArgumentList(rates.size(), "measured"));
  CHECK(get_csv_column(csv, "events") == ArgumentList(rates.size(), "4096"));
  CHECK(get_csv_column(csv, "bogogflops").front().empty() == (device == "cpu"));
  for (std::size_t i = 0; i < rates.size(); ++i) {
    CHECK(std::abs(std::stod(rates[i]) * std::stod(get_csv_column(csv, "seconds")[i]) / 4096 - 1) < 1e-6);
  }
}

DEVICE_TEST_CASE(formats, "standard output holds the chosen format and nothing else") {
  const auto output = [&](const char* format) {
    return run_program(
               {split_arguments("histogram --bins 200 --distribution same --type f32 --events 4096 --device",
                                {device, "--format", format})})
        .out;
  };
  CHECK(nlohmann::json::accept(output("json")));
  CHECK_THAT(output("markdown"), ContainsSubstring("\n|") && ContainsSubstring("--"));
  CHECK_THAT(output("table"),
             ContainsSubstring("200") && !ContainsSubstring("\x1b") && !ContainsSubstring("\r"));
}

DEVICE_TEST_CASE(quick_suite, "the quick suite leaves one verified file that compare takes") {
  const TemporaryDirectory directory;
  run_program({split_arguments("run --suite quick --label node7 --device",
                               {device, "--out", directory.path() / "new/directory"})});
  const Result result = read_result(get_only_file(directory.path() / "new/directory"));
  CHECK(result.label == "node7");
  CHECK(result.suite == "quick");
  CHECK(!result.partial);
  CHECK(std::ranges::count(result.records, Outcome::failed, &Record::outcome) == 0);
  CHECK(std::ranges::count(result.records, Outcome::verified, &Record::outcome) >= 4);
  const std::string csv =
      run_program({split_arguments("compare --format csv", {directory.path() / "new/directory"})}).out;
  CHECK(get_csv_column(csv, "device") == ArgumentList(result.records.size(), result.device.name));
}

TEST_CASE("a run whose every case is skipped exits 1, and gives a reason") {
  CHECK_THAT(
      run_program({split_arguments("histogram --device cpu --strategy cub --bins 4 --events 4096")}, 1).err,
      ContainsSubstring("every case was skipped"));
  CHECK_THAT(run_program({split_arguments("overheads --device cpu --study timers")}, 1).err,
             ContainsSubstring("no case"));
}

TEST_CASE("too many cases are rejected before any is created") {
  std::string list = "1";
  for (int value = 2; value <= 10'000; ++value) list += "," + std::to_string(value);
  const auto [command, first, second] = GENERATE(table<std::string, std::string, std::string>(
      {{"histogram", "--bins", "--events"}, {"density", "--points", "--bandwidth"}}));
  CHECK_THAT(run_program({{command, first, list, second, list}}, 2).err,
             ContainsSubstring("the limit is 10000"));
  CHECK_THAT(run_program({{"atomics", "--type", "u32,f32", "--addresses", list}}, 2).err,
             ContainsSubstring("the limit is 10000"));
}

TEST_CASE("compare with no file shows the stored results") {
  CHECK_THAT(run_program({{"compare"}}).out, ContainsSubstring("GTX 680"));
}

TEST_CASE("devices gives a GPU's BogoGFLOPS", "[gpu]") {
  get_device_option(DeviceKind::gpu);
  CHECK(std::stod(
            get_csv_column(run_program({split_arguments("devices --format csv")}).out, "bogogflops").at(0)) >
        100);
}

TEST_CASE("classic prints the 2012 lines and GPUs", "[gpu]") {
  const std::string device = get_device_option(DeviceKind::gpu);
  CHECK_THAT(run_program({split_arguments("classic --device", {device})}).out,
             ContainsSubstring("Atomic abuse: time =") && ContainsSubstring("GTX 580"));
}

TEST_CASE("CUDA_LAUNCH_BLOCKING=1 neither hangs nor fails a run", "[gpu]") {
  const std::string csv =
      run_program({.arguments = split_arguments(
                       "histogram --bins 200 --distribution uniform --type f32 --events 2^20 --format csv",
                       {"--device", get_device_option(DeviceKind::gpu)}),
                   .environment = {{"CUDA_LAUNCH_BLOCKING", "1"}}})
          .out;
  const ArgumentList verified = get_csv_column(csv, "verified");
  CHECK(verified.size() >= 4);
  CHECK(verified == ArgumentList(verified.size(), "true"));
}

TEST_CASE("every case timed under a profiler is noisy", "[gpu]") {
  const std::string csv =
      run_program({.arguments = split_arguments("atomics --type u32 --addresses 1 --format csv",
                                                {"--device", get_device_option(DeviceKind::gpu)}),
                   .environment = {{"NV_COMPUTE_PROFILER_PERFWORKS_DIR", "."}}})
          .out;
  const ArgumentList noisy = get_csv_column(csv, "noisy");
  CHECK_FALSE(noisy.empty());
  CHECK(noisy == ArgumentList(noisy.size(), "true"));
}

TEST_CASE("a GPU that is not there exits 1", "[gpu]") {
  get_device_option(DeviceKind::gpu);
  CHECK_THAT(run_program({split_arguments("histogram --device 99")}, 1).err, ContainsSubstring("99"));
  CHECK_THAT(run_program({.arguments = {"histogram"}, .environment = {{"CUDA_VISIBLE_DEVICES", ""}}}, 1).err,
             ContainsSubstring("CUDA_VISIBLE_DEVICES"));
}

TEST_CASE("the library's example prints its counts", "[gpu]") {
  get_device_option(DeviceKind::gpu);
  CHECK(run_program({.program = get_tests_directory() / "histogram_example"}).out == "200\n200\n200\n201\n");
}

}  // namespace
}  // namespace atombench::testing
