// Host threads that are created once, so that no measurement includes their creation.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "harness/case.hpp"

namespace atombench {

class ThreadPool {
 public:
  explicit ThreadPool(int size);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ThreadPool(ThreadPool&&) = delete;
  ThreadPool& operator=(ThreadPool&&) = delete;
  ~ThreadPool();

  [[nodiscard]] int size() const { return size_; }

  // Calls work(thread) on every thread, and waits for all. `work` must not throw.
  void run(const std::function<void(int)>& work);

  // Calls work(thread, part) with an equal part of `range` per thread.
  void split(IndexRange range, const std::function<void(int, IndexRange)>& work);

 private:
  // Hidden from nvcc's host compiler, whose std::barrier and std::jthread may have a different layout.
  struct Workers;

  int size_;
  std::unique_ptr<Workers> workers_;
};

}  // namespace atombench
