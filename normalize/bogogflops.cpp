#include "normalize/bogogflops.hpp"

#include <array>
#include <cmath>

namespace atombench {
namespace {

struct KnownArchitecture {
  Capability capability;
  Architecture architecture;
};

// FP32 lanes per SM, as listed in NVIDIA's cuda-samples.
constexpr auto known_architectures = std::to_array<KnownArchitecture>({
    {{1, 0}, {"Tesla", 8}},        {{1, 1}, {"Tesla", 8}},        {{1, 2}, {"Tesla", 8}},
    {{1, 3}, {"Tesla", 8}},        {{2, 0}, {"Fermi", 32}},       {{2, 1}, {"Fermi", 48}},
    {{3, 0}, {"Kepler", 192}},     {{3, 2}, {"Kepler", 192}},     {{3, 5}, {"Kepler", 192}},
    {{3, 7}, {"Kepler", 192}},     {{5, 0}, {"Maxwell", 128}},    {{5, 2}, {"Maxwell", 128}},
    {{5, 3}, {"Maxwell", 128}},    {{6, 0}, {"Pascal", 64}},      {{6, 1}, {"Pascal", 128}},
    {{6, 2}, {"Pascal", 128}},     {{7, 0}, {"Volta", 64}},       {{7, 2}, {"Volta", 64}},
    {{7, 5}, {"Turing", 64}},      {{8, 0}, {"Ampere", 64}},      {{8, 6}, {"Ampere", 128}},
    {{8, 7}, {"Ampere", 128}},     {{8, 9}, {"Ada", 128}},        {{9, 0}, {"Hopper", 128}},
    {{10, 0}, {"Blackwell", 128}}, {{10, 1}, {"Blackwell", 128}}, {{10, 3}, {"Blackwell", 128}},
    {{10, 7}, {"Rubin", 128}},     {{11, 0}, {"Blackwell", 128}}, {{12, 0}, {"Blackwell", 128}},
    {{12, 1}, {"Blackwell", 128}},
});

}  // namespace

std::optional<Architecture> find_architecture(Capability capability) {
  for (const KnownArchitecture& entry : known_architectures) {
    if (entry.capability == capability) return entry.architecture;
  }
  return std::nullopt;
}

int infer_cores_per_sm(double flops_per_second, int sms, double clock_mhz) {
  constexpr int lane_group = 16;
  constexpr double clock_error = 0.02;
  const double lanes = flops_per_second / (2e6 * clock_mhz * sms);
  return lane_group * static_cast<int>(std::ceil(lanes * (1 - clock_error) / lane_group));
}

std::optional<int> get_core_count(const Device& device) {
  if (!device.sms || !device.cores_per_sm) return std::nullopt;
  return *device.sms * *device.cores_per_sm;
}

std::optional<double> compute_bogogflops(const Device& device) {
  const auto count = get_core_count(device);
  if (!count || !device.clock_mhz) return std::nullopt;
  return 2 * *device.clock_mhz / 1000 * *count;
}

}  // namespace atombench
