#include <cuda_runtime.h>
#include <atombench/histogram.hpp>
#include <iostream>

int main() {
  const atombench::EvenBins bins{0, 100, 4};
  float* samples = nullptr;
  std::uint64_t* counts = nullptr;
  void* scratch = nullptr;
  std::size_t bytes = 0;
  const auto failed = [](cudaError_t code) { return code && std::cerr << cudaGetErrorString(code) << '\n'; };
  if (failed(cudaMallocManaged(&samples, 1000 * sizeof *samples))) return 1;
  if (failed(cudaMallocManaged(&counts, bins.count * sizeof *counts))) return 1;
  for (int i = 0; i < 1000; ++i) samples[i] = i / 8.0F;
  if (failed(atombench::histogram(nullptr, bytes, samples, 1000, bins, counts))) return 1;  // sets `bytes`
  if (failed(cudaMalloc(&scratch, bytes))) return 1;
  if (failed(atombench::histogram(scratch, bytes, samples, 1000, bins, counts))) return 1;
  if (failed(cudaDeviceSynchronize())) return 1;
  for (int i = 0; i < 4; ++i) std::cout << counts[i] << '\n';  // 200, 200, 200 and 201
}
