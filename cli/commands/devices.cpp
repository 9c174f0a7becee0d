#include "harness/gpu/devices.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/report_options.hpp"
#include "harness/cpu/host.hpp"
#include "harness/device_runner.hpp"

namespace atombench {
namespace {

ExitStatus list_devices(const Arguments& arguments) {
  const ReportOptions options = make_report_options(arguments);
  std::vector<Device> devices;
  if (get_driver_cuda_version()) {
    for (int ordinal = 0, count = get_gpu_count(); ordinal < count; ++ordinal) {
      devices.push_back(describe_gpu(ordinal));
      // The core count of an unknown architecture is inferred from its FMA throughput.
      if (!devices.back().cores_per_sm) devices.back() = make_gpu_runner(ordinal)->context().device;
    }
  } else {
    log_message("no NVIDIA driver was found; listing only the CPU");
    devices.push_back(describe_cpu());
  }
  write_output(report_devices(devices, options));
  return ExitStatus::success;
}

}  // namespace

Command make_devices_command() {
  return {.name = "devices",
          .summary = "List the GPUs, with their core count, clock and BogoGFLOPS",
          .example = "atombench devices --format csv",
          .run = list_devices};
}

}  // namespace atombench
