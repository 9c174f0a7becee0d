#include "harness/cpu/thread_pool.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <barrier>
#include <system_error>
#include <thread>
#include <tuple>
#include <vector>

namespace atombench {

struct ThreadPool::Workers {
  std::barrier<> barrier;
  const std::function<void(int)>* work = nullptr;
  std::vector<std::jthread> threads;

  explicit Workers(int size) : barrier(size) {}

  void run_worker(int thread) {
    for (barrier.arrive_and_wait(); work != nullptr; barrier.arrive_and_wait()) {
      (*work)(thread);
      barrier.arrive_and_wait();
    }
  }
};

ThreadPool::ThreadPool(int size) : size_(size), workers_(std::make_unique<Workers>(size)) {
  try {
    for (int thread = 1; thread < size; ++thread)
      workers_->threads.emplace_back(&Workers::run_worker, workers_.get(), thread);
  } catch (const std::system_error& error) {
    // Arrive for this thread and the missing ones, so that the started workers exit and can be joined.
    const auto started_count = static_cast<int>(workers_->threads.size());
    std::ignore = workers_->barrier.arrive(size - started_count);
    throw std::system_error(error.code(),
                            fmt::format("cannot create thread {} of {}", started_count + 2, size));
  }
}

ThreadPool::~ThreadPool() { workers_->barrier.arrive_and_wait(); }

void ThreadPool::run(const std::function<void(int)>& work) {
  workers_->work = &work;
  workers_->barrier.arrive_and_wait();
  work(0);
  workers_->barrier.arrive_and_wait();
  workers_->work = nullptr;
}

void ThreadPool::split(IndexRange range, const std::function<void(int, IndexRange)>& work) {
  const std::uint64_t share = (range.count + size_ - 1) / size_;
  run([&](int thread) {
    const std::uint64_t first = std::min(share * thread, range.count);
    work(thread, {.first = range.first + first, .count = std::min(share, range.count - first)});
  });
}

}  // namespace atombench
