#pragma once

#include <cuda_runtime_api.h>

// Evaluates a CUDA call and, if it fails, returns its status from the enclosing function.
#define ATOMBENCH_TRY(...)                                                                          \
  do {                                                                                              \
    if (const cudaError_t try_status = (__VA_ARGS__); try_status != cudaSuccess) return try_status; \
  } while (false)
