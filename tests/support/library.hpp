// Calling the public functions as their users do.
#pragma once

#include <span>
#include <vector>

#include "harness/gpu/handles.hpp"
#include "tests/support/gpu.hpp"

namespace atombench::testing {

// A copy in device memory that starts `offset` items past an aligned address.
template <class T>
class DeviceCopy {
 public:
  explicit DeviceCopy(std::vector<T> values, std::size_t offset = 0)
      : offset_(offset), is_empty_(values.empty()) {
    values.insert(values.begin(), offset + (is_empty_ ? 1 : 0), T{});
    buffer_ = DeviceBuffer<T>(std::span<const T>(values));
  }

  // Null for no values.
  [[nodiscard]] T* data() const { return is_empty_ ? nullptr : buffer_.data() + offset_; }

 private:
  std::size_t offset_;
  bool is_empty_;
  DeviceBuffer<T> buffer_;
};

// Makes call(scratch, scratch_bytes, stream) for the size, then replays it twice from a graph, which could
// not capture an allocation or a synchronization. The scratch is dirty and unaligned. Returns its size.
template <class Call>
std::size_t call_from_graph(Call call) {
  cudaStream_t stream = get_gpu_runner().context().stream;
  std::size_t bytes = 0;
  ATOMBENCH_CUDA(call(nullptr, bytes, stream));
  const DeviceBuffer<char> scratch(bytes + 1);
  ATOMBENCH_CUDA(cudaMemsetAsync(scratch.data(), 0xA5, scratch.bytes(), stream));

  cudaGraph_t graph = nullptr;
  ATOMBENCH_CUDA(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  const cudaError_t status = call(scratch.data() + 1, bytes, stream);
  const cudaError_t captured = cudaStreamEndCapture(stream, &graph);
  const UniqueHandle<cudaGraph_t, cudaGraphDestroy> graph_owner(graph);
  ATOMBENCH_CUDA(status);
  ATOMBENCH_CUDA(captured);
  cudaGraphExec_t runnable = nullptr;
  ATOMBENCH_CUDA(cudaGraphInstantiate(&runnable, graph));
  const UniqueHandle<cudaGraphExec_t, cudaGraphExecDestroy> runnable_owner(runnable);
  ATOMBENCH_CUDA(cudaGraphLaunch(runnable, stream));
  ATOMBENCH_CUDA(cudaGraphLaunch(runnable, stream));
  ATOMBENCH_CUDA(cudaStreamSynchronize(stream));
  return bytes;
}

}  // namespace atombench::testing
