// Times the intervals between consecutive events of a stream.
#pragma once

#include <vector>

#include "harness/gpu/handles.hpp"

namespace atombench {

class Stopwatch {
 public:
  explicit Stopwatch(cudaStream_t stream) : stream_(stream) {}

  void restart() { recorded_count_ = 0; }

  void record_event() {
    if (recorded_count_ == events_.size()) events_.push_back(make_event());
    ATOMBENCH_CUDA(cudaEventRecord(events_[recorded_count_++].get(), stream_));
  }

  // Waits for the stream, and returns seconds.
  [[nodiscard]] std::vector<double> read_intervals() const {
    ATOMBENCH_CUDA(cudaStreamSynchronize(stream_));
    std::vector<double> seconds;
    for (std::size_t i = 1; i < recorded_count_; ++i) {
      float milliseconds = 0;
      ATOMBENCH_CUDA(cudaEventElapsedTime(&milliseconds, events_[i - 1].get(), events_[i].get()));
      seconds.push_back(milliseconds * 1e-3);
    }
    return seconds;
  }

 private:
  cudaStream_t stream_;
  std::vector<Event> events_;
  std::size_t recorded_count_ = 0;
};

}  // namespace atombench
