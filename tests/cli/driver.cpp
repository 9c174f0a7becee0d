#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "harness/cpu/host.hpp"
#include "harness/gpu/devices.hpp"
#include "tests/cli/program.hpp"

namespace atombench::testing {
namespace {

const std::string small_case = "histogram --bins 4 --distribution same --type f32 --events 4096 --format csv";

TEST_CASE("with no driver, only a run that names no device measures the CPU") {
  if (get_driver_cuda_version()) SKIP("this machine has a driver");
  const ProcessResult output = run_program({split_arguments(small_case)});
  CHECK_THAT(output.err, ContainsSubstring("NVIDIA driver"));
  CHECK(get_csv_column(output.out, "device").at(0) == get_cpu_name());

  const ProcessResult rejected =
      run_program({split_arguments(small_case, {"--device", GENERATE("all", "0")})}, 1);
  CHECK_THAT(rejected.err, ContainsSubstring("No NVIDIA driver"));
  CHECK(rejected.out.empty());
}

TEST_CASE("with no driver, run shows the CPU and the stored GPUs") {
  if (get_driver_cuda_version()) SKIP("this machine has a driver");
  CHECK_THAT(run_program({split_arguments("run --suite quick")}).out,
             ContainsSubstring(get_cpu_name()) && ContainsSubstring("GTX 680"));
}

TEST_CASE("a driver that is present but unusable is an error that names the fix") {
  struct DriverFault {
    std::string version;
    std::string error;
    std::string fix;
  };
  const DriverFault fault = GENERATE(values<DriverFault>({
      {"11040", "801", "update the driver"},
      {"99000", "34", "stubs directory"},
      {"99000", "100", "CUDA_VISIBLE_DEVICES"},
      {"99000", "803", "reboot"},
      {"99000", "999", "nvidia-smi"},
  }));
  const auto with_mock = [&](const std::string& line) {
    return ProcessSpec{.arguments = split_arguments(line),
                       .environment = {{"LD_LIBRARY_PATH", get_tests_directory() / "mock_driver"},
                                       {"MOCK_DRIVER_VERSION", fault.version},
                                       {"MOCK_DRIVER_ERROR", fault.error}}};
  };
  for (const char* line : {"run", "run --device all", "histogram", "devices"}) {
    const ProcessResult output = run_program(with_mock(line), 1);
    CHECK_THAT(output.err, ContainsSubstring(fault.fix));
    CHECK(output.out.empty());
  }
  CHECK(get_csv_column(run_program(with_mock(small_case + " --device cpu")).out, "verified").at(0) == "true");
}

}  // namespace
}  // namespace atombench::testing
