// One private copy of an array of totals per CPU thread.
#pragma once

#include <algorithm>
#include <vector>

#include "harness/cpu/thread_pool.hpp"

namespace atombench {

template <class Total>
class PrivateCopies {
 public:
  // Uses fewer threads if the copies would hold more than `add_count` totals, or more than 1 GiB.
  PrivateCopies(ThreadPool& thread_pool, std::size_t size, std::size_t add_count)
      : thread_pool_(&thread_pool),
        size_(size),
        stride_(size + padding),
        copy_count_(std::clamp<std::size_t>(std::min(add_count / size, (1U << 30) / sizeof(Total) / size), 1,
                                            thread_pool.size())),
        totals_(copy_count_ * stride_) {}

  // Clears each copy, and calls add(copy, range) with that copy's range of the `item_count` items.
  template <class Add>
  void accumulate(std::size_t item_count, Add add) {
    thread_pool_->run([&](int thread) {
      const auto copy = static_cast<std::size_t>(thread);
      if (copy >= copy_count_) return;
      Total* const totals = totals_.data() + (copy * stride_);
      std::fill_n(totals, size_, Total{});
      const std::size_t first = item_count * copy / copy_count_;
      add(totals, IndexRange{.first = first, .count = (item_count * (copy + 1) / copy_count_) - first});
    });
  }

  // Calls store(index, total) for each group of `group_size` consecutive totals, summed over all copies.
  template <class Store>
  void merge(std::size_t group_size, Store store) const {
    thread_pool_->split({.count = size_ / group_size}, [&](int /*thread*/, IndexRange range) {
      for (std::size_t index = range.first; index < range.first + range.count; ++index) {
        decltype(get_value(Total{})) total = 0;
        for (std::size_t copy = 0; copy < copy_count_; ++copy) {
          for (std::size_t k = 0; k < group_size; ++k)
            total += get_value(totals_[(copy * stride_) + (index * group_size) + k]);
        }
        store(index, total);
      }
    });
  }

 private:
  static constexpr std::size_t padding = 128 / sizeof(Total);  // prevents false sharing between copies

  static auto get_value(const Total& total) {
    if constexpr (requires { total.value(); }) {
      return total.value();
    } else {
      return total;
    }
  }

  ThreadPool* thread_pool_;
  std::size_t size_;
  std::size_t stride_;
  std::size_t copy_count_;
  std::vector<Total> totals_;
};

}  // namespace atombench
