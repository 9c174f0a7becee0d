// CUDA failures as exceptions that carry the failed call.
#pragma once

#include <cuda_runtime_api.h>

#include <stdexcept>
#include <string>

namespace atombench {

class CudaError : public std::runtime_error {
 public:
  CudaError(cudaError_t code, const std::string& call)
      : std::runtime_error(call + ": " + cudaGetErrorString(code)), code_(code) {}

  [[nodiscard]] cudaError_t code() const { return code_; }

 private:
  cudaError_t code_;
};

inline void check_cuda(cudaError_t code, const char* call) {
  if (code == cudaSuccess) return;
  cudaGetLastError();  // clears the error, so that the next launch does not report it
  throw CudaError(code, call);
}

// Call it after each <<<...>>>.
inline void check_launch(const char* kernel) { check_cuda(cudaGetLastError(), kernel); }

}  // namespace atombench

#define ATOMBENCH_CUDA(...) ::atombench::check_cuda((__VA_ARGS__), #__VA_ARGS__)
