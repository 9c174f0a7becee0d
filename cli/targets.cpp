#include "cli/targets.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/console.hpp"
#include "harness/gpu/devices.hpp"

namespace atombench {

namespace {

// CUDA exposes at most one MIG instance per GPU to a process.
void report_unreachable_instances(const std::vector<Target>& gpus) {
  const unsigned instance_count = count_mig_instances();
  const auto visible_count = std::ranges::count_if(
      gpus, [](Target gpu) { return open_nvml_device(*gpu.ordinal).is_mig_enabled() == true; });
  if (visible_count >= instance_count) return;
  log_message(fmt::format(
      "--device all reaches {} of the {} MIG instances. To measure the others, run once per instance with "
      "CUDA_VISIBLE_DEVICES=MIG-UUID; nvidia-smi -L lists the UUIDs",
      visible_count, instance_count));
}

}  // namespace

std::vector<Target> select_targets(const Arguments& arguments) {
  if (!arguments.has("device") && !get_driver_cuda_version()) {
    log_message("no NVIDIA driver was found; using the CPU");
    return {Target{}};
  }
  const std::string choice = arguments.get_text("device").value_or("0");
  if (choice == "cpu") return {Target{}};
  if (choice == "all") {
    std::vector<Target> gpus;
    for (int ordinal = 0, count = get_gpu_count(); ordinal < count; ++ordinal) gpus.push_back({ordinal});
    report_unreachable_instances(gpus);
    return gpus;
  }
  if (choice.empty() || choice.find_first_not_of("0123456789") != std::string::npos) {
    throw UsageError(fmt::format("--device: expected all, cpu or a GPU index, but got '{}'", choice));
  }
  const auto ordinal = static_cast<int>(parse_count("device", choice, 0, 9999));
  if (const int count = get_gpu_count(); ordinal >= count) {
    throw std::runtime_error(
        fmt::format("--device: expected a GPU index from 0 to {}, but got {}", count - 1, ordinal));
  }
  return {Target{ordinal}};
}

}  // namespace atombench
