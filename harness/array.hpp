// Uninitialized memory on the device under test, which is a GPU or the CPU.
#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include "harness/case.hpp"
#include "harness/gpu/handles.hpp"

namespace atombench {

inline bool is_gpu(const Context& context) { return context.device.kind == DeviceKind::gpu; }

// A synchronous copy between any two addresses that the device can access.
inline void copy_bytes(const Context& context, void* target, const void* source, std::size_t bytes) {
  if (bytes == 0) return;
  if (is_gpu(context)) {
    ATOMBENCH_CUDA(cudaMemcpy(target, source, bytes, cudaMemcpyDefault));
  } else {
    std::memcpy(target, source, bytes);
  }
}

// Asynchronous on a GPU.
inline void set_bytes(const Context& context, void* target, int value, std::size_t bytes) {
  if (is_gpu(context)) {
    ATOMBENCH_CUDA(cudaMemsetAsync(target, value, bytes, context.stream));
  } else {
    std::memset(target, value, bytes);
  }
}

template <class T>
class Array {
 public:
  Array(const Context& context, std::size_t size) : context_(&context), size_(size) {
    if (is_gpu(context)) {
      device_buffer_ = DeviceBuffer<T>(size);
    } else if (size > 0) {
      // Linux overcommits, and would kill the process later. A case has up to three large arrays.
      check_memory(bytes(), context.device.memory_bytes.value() / 3);
      host_buffer_ = std::make_unique_for_overwrite<T[]>(size);
    }
  }

  Array(const Context& context, std::span<const T> values) : Array(context, values.size()) {
    copy_bytes(context, data(), values.data(), bytes());
  }

  // Null if the array is empty.
  [[nodiscard]] T* data() const { return host_buffer_ ? host_buffer_.get() : device_buffer_.data(); }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(T); }

  void clear() const { set_bytes(*context_, data(), 0, bytes()); }

  // Makes an element that is never written read as NaN or as the maximum count.
  void poison() const { set_bytes(*context_, data(), 0xFF, bytes()); }

  [[nodiscard]] std::vector<T> to_host() const {
    std::vector<T> values(size_);
    copy_bytes(*context_, values.data(), data(), bytes());
    return values;
  }

 private:
  const Context* context_;
  std::size_t size_;
  DeviceBuffer<T> device_buffer_;
  std::unique_ptr<T[]> host_buffer_;
};

// A page-locked copy of an array, for cases whose time includes the transfer. It does nothing on the CPU.
template <class T>
class PinnedStagingBuffer {
 public:
  PinnedStagingBuffer(const Context& context, const Parameters& parameters, const Array<T>& array)
      : context_(context), array_(array) {
    if (!is_gpu(context) || parameters.transfer != Transfer::included || array.size() == 0) return;
    staging_ = PinnedBuffer<T>(array.size());
    copy_bytes(context, staging_.data(), array.data(), array.bytes());
  }

  void upload(IndexRange range) const {
    if (staging_.data() != nullptr)
      enqueue_copy(array_.data() + range.first, staging_.data() + range.first, range.count);
  }

  void download() const {
    if (staging_.data() != nullptr) enqueue_copy(staging_.data(), array_.data(), array_.size());
  }

 private:
  void enqueue_copy(T* target, const T* source, std::size_t count) const {
    ATOMBENCH_CUDA(cudaMemcpyAsync(target, source, count * sizeof(T), cudaMemcpyDefault, context_.stream));
  }

  const Context& context_;
  const Array<T>& array_;
  PinnedBuffer<T> staging_;
};

}  // namespace atombench
