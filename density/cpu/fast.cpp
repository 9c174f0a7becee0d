// The linear-time estimate on the CPU, with the library's binning policies.
#include <memory>

#include "density/strategy.hpp"
#include "harness/cpu/private_copies.hpp"
#include "harness/cpu/vectorized.hpp"
#include "harness/interrupt.hpp"

namespace atombench {
namespace {

constexpr unsigned max_window_bins = 1U << 21;

// An uncompensated double is precise enough for sums of floats.
template <class Policy>
using Total = std::conditional_t<Policy::is_float, double, CompensatedSum>;

void add_term(double& total, double term) { total += term; }
void add_term(CompensatedSum& total, double term) { total.add(term); }

template <class Policy, class T>
ATOMBENCH_VECTORIZED void accumulate_terms(const Policy policy, tuned::Window window, Input<T> input,
                                           Total<Policy>* totals) {
  for (std::size_t i = 0; i < input.count; ++i) {
    typename Policy::Payload payload{};
    const unsigned bin = policy.compute_bin(input.samples[i], input.get_weight(i), payload);
    if (bin - window.first >= window.bin_count) continue;
    T shares[Policy::term_count];
    policy.compute_coefficients(bin, payload, shares);
    Total<Policy>* const sums = totals + (std::size_t{bin - window.first} * Policy::term_count);
    for (unsigned k = 0; k < Policy::term_count; ++k) add_term(sums[k], double{payload.weight} * shares[k]);
  }
}

// Calls process(block) for consecutive blocks of `range`. Returns early on an interrupt.
template <class Process>
void for_each_block(IndexRange range, Process process) {
  constexpr std::uint64_t block_size = 4096;
  for (std::uint64_t offset = 0; offset < range.count && !is_interrupted(); offset += block_size) {
    process(IndexRange{.first = range.first + offset, .count = std::min(block_size, range.count - offset)});
  }
}

template <class T>
double compute_total_weight(ThreadPool& thread_pool, Input<T> input) {
  if (input.weights == nullptr) return static_cast<double>(input.count);
  std::vector<CompensatedSum> partial_sums(thread_pool.size());
  thread_pool.split({.count = input.count}, [&](int thread, IndexRange range) {
    CompensatedSum sum;
    for_each_block(range, [&](IndexRange block) {
      for (std::size_t i = block.first; i < block.first + block.count; ++i) sum.add(input.weights[i]);
    });
    partial_sums[thread] = sum;
  });
  CompensatedSum total;
  for (const CompensatedSum& sum : partial_sums) total.merge(sum);
  return total.value();
}

template <class Policy, class T>
void compute_estimate(const Policy& policy, const DensityTask<T>& task, PrivateCopies<Total<Policy>>& copies,
                      std::vector<double>& sums, double* estimate) {
  ThreadPool& thread_pool = *task.context.thread_pool;
  const double inverse_total_weight = 1 / compute_total_weight(thread_pool, task.input);
  const double height = tuned::compute_kernel_height(task.bandwidth);
  const auto window_bins = static_cast<unsigned>(sums.size() / Policy::term_count);
  for (tuned::Window window{.first = 0, .bin_count = window_bins};
       window.first < policy.bin_count && !is_interrupted(); window.first += window_bins) {
    const auto add_to_estimate = [&](IndexRange points) {
      for (std::size_t i = points.first; i < points.first + points.count; ++i) {
        const double sum = policy.evaluate_point(i, window, sums.data(), 0, 1);
        estimate[i] = (window.first == 0 ? 0 : estimate[i]) + ((sum * inverse_total_weight) * height);
      }
    };
    copies.accumulate(task.input.count, [&](Total<Policy>* totals, IndexRange range) {
      for_each_block(range, [&](IndexRange block) {
        accumulate_terms(policy, window, task.input.slice(block.first, block.count), totals);
      });
    });
    copies.merge(1, [&](std::size_t index, double sum) { sums[index] = sum; });
    thread_pool.split({.count = task.point_spec.count},
                      [&](int /*thread*/, IndexRange range) { for_each_block(range, add_to_estimate); });
  }
}

template <class Policy, class T>
Launcher prepare_launcher(const Policy& policy, const DensityTask<T>& task) {
  const auto bin_count = static_cast<unsigned>(policy.bin_count);
  const unsigned window_bins = compute_balanced_chunk_size(bin_count, max_window_bins);
  const std::size_t sum_count = std::size_t{window_bins} * Policy::term_count;
  const auto copies = std::make_shared<PrivateCopies<Total<Policy>>>(*task.context.thread_pool, sum_count,
                                                                     task.input.count * Policy::term_count);
  const auto sums = std::make_shared<std::vector<double>>(sum_count);
  return {.launch = [=](IndexRange /*range*/, LaunchBuffers buffers) {
    compute_estimate(policy, task, *copies, *sums, static_cast<double*>(buffers.output));
  }};
}

}  // namespace

Launcher prepare_cpu_fast_density(const AnyDensityTask& any_task) {
  return std::visit(
      [](const auto& task) {
        return std::visit([&](const auto& policy) { return prepare_launcher(policy, task); },
                          tuned::make_density_policy(task.bandwidth, task.point_spec));
      },
      any_task);
}

}  // namespace atombench
