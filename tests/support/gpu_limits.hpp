// Limits of real GPUs, for testing host logic without a GPU. Clocks are nominal boost clocks; memory sizes
// and bandwidths are nominal too.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace atombench::testing {

inline constexpr std::size_t kibibyte = std::size_t{1} << 10;
inline constexpr std::size_t mebibyte = std::size_t{1} << 20;
inline constexpr std::size_t gibibyte = std::size_t{1} << 30;

struct GpuLimits {
  std::string_view name;
  int capability_major;
  int capability_minor;
  unsigned sm_count;
  unsigned cores_per_sm;  // FP32 lanes
  double clock_mhz;
  unsigned fp64_ratio;  // FP32 throughput / FP64 throughput
  std::size_t memory_bytes;
  double memory_bytes_per_s;
  std::size_t l2_bytes;
  std::size_t shared_bytes_per_block;  // with opt-in
  std::size_t shared_bytes_per_sm;
  unsigned threads_per_sm;
};

// clang-format off
//                                     name                                capability, SMs, cores, MHz, FP64 ratio
//                                     memory, bandwidth, L2, shared per block, shared per SM, threads per SM
inline constexpr GpuLimits gtx_1060   {"NVIDIA GeForce GTX 1060 6GB",      6, 1, 10, 128, 1708, 32,
                                       6 * gibibyte, 192e9, 1536 * kibibyte, 48 * kibibyte, 96 * kibibyte, 2048};
inline constexpr GpuLimits t4         {"Tesla T4",                         7, 5, 40, 64, 1590, 32,
                                       16 * gibibyte, 320e9, 4 * mebibyte, 64 * kibibyte, 64 * kibibyte, 1024};
inline constexpr GpuLimits a100       {"NVIDIA A100-SXM4-40GB",            8, 0, 108, 64, 1410, 2,
                                       40 * gibibyte, 1555e9, 40 * mebibyte, 163 * kibibyte, 164 * kibibyte, 2048};
// One MIG slice: 1/7 of the 98 SMs that MIG uses, and 1/8 of the memory, bandwidth and L2.
inline constexpr GpuLimits a100_mig   {"NVIDIA A100-SXM4-40GB MIG 1g.5gb", 8, 0, 14, 64, 1410, 2,
                                       5 * gibibyte, 194e9, 5 * mebibyte, 163 * kibibyte, 164 * kibibyte, 2048};
inline constexpr GpuLimits rtx_3060   {"NVIDIA GeForce RTX 3060",          8, 6, 28, 128, 1777, 64,
                                       12 * gibibyte, 360e9, 2304 * kibibyte, 99 * kibibyte, 100 * kibibyte, 1536};
// Jetson AGX Orin 64GB. The GPU and the CPU use the same DRAM.
inline constexpr GpuLimits jetson_orin{"Orin",                             8, 7, 16, 128, 1300, 64,
                                       64 * gibibyte, 204.8e9, 4 * mebibyte, 163 * kibibyte, 164 * kibibyte, 1536};
inline constexpr GpuLimits h200       {"NVIDIA H200",                      9, 0, 132, 128, 1980, 2,
                                       140 * gibibyte, 4800e9, 60 * mebibyte, 227 * kibibyte, 228 * kibibyte, 2048};
inline constexpr GpuLimits rtx_5090   {"NVIDIA GeForce RTX 5090",          12, 0, 170, 128, 2407, 64,
                                       32 * gibibyte, 1792e9, 96 * mebibyte, 99 * kibibyte, 100 * kibibyte, 1536};
// clang-format on

inline constexpr std::array all_gpu_limits{gtx_1060, t4,          a100, a100_mig,
                                           rtx_3060, jetson_orin, h200, rtx_5090};

}  // namespace atombench::testing
