// RAII owners of CUDA streams, events and memory.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "harness/gpu/cuda_error.hpp"

namespace atombench {

template <auto destroy>
struct Deleter {
  void operator()(auto* handle) const { destroy(handle); }
};

template <class Handle, auto destroy>
using UniqueHandle = std::unique_ptr<std::remove_pointer_t<Handle>, Deleter<destroy>>;

using Stream = UniqueHandle<cudaStream_t, cudaStreamDestroy>;
using Event = UniqueHandle<cudaEvent_t, cudaEventDestroy>;

// A blocking stream: DeviceBuffer's copies wait for its work.
inline Stream make_stream() {
  cudaStream_t stream = nullptr;
  ATOMBENCH_CUDA(cudaStreamCreate(&stream));
  return Stream(stream);
}

inline Event make_event() {
  cudaEvent_t event = nullptr;
  ATOMBENCH_CUDA(cudaEventCreate(&event));
  return Event(event);
}

// The memory that the current GPU can still allocate.
std::size_t get_free_device_bytes();

// Throws Skipped unless `bytes` fit in `available_bytes`. Under WSL, cudaMalloc would succeed with host
// memory, and the case would run at PCIe speed.
void check_memory(std::size_t bytes, std::size_t available_bytes);

// Uninitialized device memory. The rate of contended counters depends by up to 2× on their offset within a
// page, so every buffer starts on a 4,096-byte boundary.
template <class T>
class DeviceBuffer {
 public:
  static constexpr std::size_t alignment = 4096;

  DeviceBuffer() = default;

  explicit DeviceBuffer(std::size_t size) : size_(size) {
    if (size == 0) return;
    std::size_t space = bytes() + alignment;
    check_memory(space, get_free_device_bytes());
    void* memory = nullptr;
    ATOMBENCH_CUDA(cudaMalloc(&memory, space));
    memory_.reset(memory);
    data_ = static_cast<T*>(std::align(alignment, bytes(), memory, space));
  }

  explicit DeviceBuffer(std::span<const T> values) : DeviceBuffer(values.size()) {
    ATOMBENCH_CUDA(cudaMemcpy(data_, values.data(), bytes(), cudaMemcpyHostToDevice));
  }

  [[nodiscard]] T* data() const { return data_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(T); }

  void clear(cudaStream_t stream) const { ATOMBENCH_CUDA(cudaMemsetAsync(data_, 0, bytes(), stream)); }

  [[nodiscard]] std::vector<T> to_host() const {
    std::vector<T> values(size_);
    ATOMBENCH_CUDA(cudaMemcpy(values.data(), data_, bytes(), cudaMemcpyDeviceToHost));
    return values;
  }

 private:
  UniqueHandle<void*, cudaFree> memory_;
  T* data_ = nullptr;
  std::size_t size_ = 0;
};

// Page-locked host memory, which kernels can address too.
template <class T>
class PinnedBuffer {
 public:
  PinnedBuffer() = default;

  explicit PinnedBuffer(std::size_t size) : size_(size) {
    void* memory = nullptr;
    ATOMBENCH_CUDA(cudaHostAlloc(&memory, size * sizeof(T), cudaHostAllocMapped));
    memory_.reset(memory);
  }

  [[nodiscard]] T* data() const { return static_cast<T*>(memory_.get()); }
  [[nodiscard]] std::span<T> span() const { return {data(), size_}; }

 private:
  UniqueHandle<void*, cudaFreeHost> memory_;
  std::size_t size_ = 0;
};

}  // namespace atombench
