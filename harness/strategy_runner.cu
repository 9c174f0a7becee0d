#include "harness/strategy_runner.hpp"

#include <algorithm>
#include <utility>

#include "harness/parallel.cuh"

namespace atombench {
namespace {

// A launch costs about 3 µs besides its atomics, which is about 1% of this.
constexpr double min_launch_seconds = 250e-6;

// Each copy starts with cold L2 misses. An output too large for several copies spans every L2 slice anyway.
constexpr std::size_t max_copied_bytes = std::size_t{4} << 20;
constexpr std::size_t max_copy_count = 32;

// Enough for several hundred placements of a case whose rate is bimodal.
constexpr double max_sampling_seconds = 0.2;

// Launches start at multiples of this many samples, so that their loads stay aligned.
constexpr std::uint64_t launch_alignment = 1024;

constexpr std::uint64_t divide_rounding_up(std::uint64_t dividend, std::uint64_t divisor) {
  return (dividend + divisor - 1) / divisor;
}

CounterPlacement make_placement(std::size_t bytes, bool has_copies, std::optional<std::size_t> free_bytes) {
  if (!free_bytes || bytes == 0) return CounterPlacement(bytes);
  const std::size_t copy_count =
      has_copies ? std::clamp<std::size_t>(max_copied_bytes / bytes, 1, max_copy_count) : 1;
  return {bytes, static_cast<unsigned>(copy_count), *free_bytes};
}

template <class T>
struct SumCopies {
  const T* first_copy;
  std::size_t pitch;  // in elements
  unsigned copy_count;

  __host__ __device__ T operator()(std::uint64_t index) const {
    T sum = 0;
    for (unsigned copy = 0; copy < copy_count; ++copy) sum += first_copy[(copy * pitch) + index];
    return sum;
  }
};

}  // namespace

std::optional<std::size_t> get_placement_memory(const Context& context, const Parameters& parameters) {
  if (!is_gpu(context) || parameters.offset || parameters.transfer == Transfer::included) return {};
  // The output and the scratch memory each get a part, and the reference needs the rest.
  return get_free_device_bytes() / 4;
}

StrategyRunner::StrategyRunner(const Context& context, const Parameters& parameters, Launcher launcher,
                               const OutputSpec& spec)
    : context_(context),
      launcher_(std::move(launcher)),
      spec_(spec),
      output_offset_(parameters.offset.value_or(0)),
      output_placement_(make_placement(spec.bytes, spec.accumulates, spec.free_bytes)),
      scratch_placement_(make_placement(launcher_.scratch_bytes, false, spec.free_bytes)),
      output_(context, output_offset_ + output_placement_.get_buffer_bytes()),
      scratch_(context, scratch_placement_.get_buffer_bytes()),
      output_staging_(context, parameters, output_) {
  initialize_output();
}

void StrategyRunner::configure_plan(LaunchPlan& plan) const {
  if (!spec_.free_bytes) return;
  plan.placements_per_measurement = 1;  // times get_used_copy_count(), which is not yet known
  plan.max_sampling_seconds = max_sampling_seconds;
}

void StrategyRunner::advance_placement() {
  if (!spec_.free_bytes) return;
  ++placement_index_;
  initialize_output();
}

void StrategyRunner::launch(IndexRange range) {
  if (range.first == 0) {
    launch_count_ = 0;
    if (spec_.accumulates) set_bytes(context_, get_copy(0), 0, spec_.bytes);
  }
  const std::uint64_t launch_size = choose_launch_size(range.count);
  if (range.first == 0) first_launch_size_ = launch_size;
  // An empty range is launched too.
  for (std::uint64_t offset = 0; offset < range.count || launch_count_ == 0; offset += launch_size) {
    const auto copy = static_cast<unsigned>(launch_count_++ % output_placement_.get_copy_count());
    launcher_.launch({.first = range.first + offset, .count = std::min(launch_size, range.count - offset)},
                     get_buffers(copy));
  }
  launched_sample_count_ = range.first + range.count;
  unmerged_copy_count_ = get_used_copy_count();
  output_staging_.download();
}

void StrategyRunner::update_rate(double seconds) {
  if (seconds <= 0) return;
  max_samples_per_second_ =
      std::max(max_samples_per_second_, static_cast<double>(launched_sample_count_) / seconds);
}

unsigned StrategyRunner::get_used_copy_count() const {
  return static_cast<unsigned>(std::min<std::uint64_t>(launch_count_, output_placement_.get_copy_count()));
}

void StrategyRunner::relaunch(std::uint64_t sample_count, unsigned copy_count, const Launcher* launcher) {
  initialize_output();
  const std::uint64_t launch_size =
      std::max<std::uint64_t>(1, std::min(first_launch_size_, divide_rounding_up(sample_count, copy_count)));
  for_each_chunk(context_, sample_count, launch_size, [&](IndexRange range) {
    const auto copy = static_cast<unsigned>(range.first / launch_size % copy_count);
    (launcher != nullptr ? *launcher : launcher_).launch(range, get_buffers(copy));
  });
  unmerged_copy_count_ = copy_count;
}

template <class T>
const T* StrategyRunner::merge_output() {
  auto* const first_copy = reinterpret_cast<T*>(get_copy(0));
  if (const unsigned copy_count = std::exchange(unmerged_copy_count_, 1); copy_count > 1) {
    const auto pitch = static_cast<std::size_t>(get_copy(1) - get_copy(0)) / sizeof(T);
    tabulate(context_, first_copy, spec_.bytes / sizeof(T), SumCopies<T>{first_copy, pitch, copy_count});
  }
  return first_copy;
}

template const unsigned* StrategyRunner::merge_output<unsigned>();
template const unsigned long long* StrategyRunner::merge_output<unsigned long long>();
template const float* StrategyRunner::merge_output<float>();
template const double* StrategyRunner::merge_output<double>();

std::byte* StrategyRunner::get_copy(unsigned copy) const {
  return output_.data() + output_offset_ + output_placement_.get_offset(placement_index_, copy);
}

LaunchBuffers StrategyRunner::get_buffers(unsigned copy) const {
  return {.output = get_copy(copy),
          .scratch = scratch_.data() + scratch_placement_.get_offset(placement_index_, 0)};
}

// Splits `sample_count` among the copies that this measurement has not yet used.
std::uint64_t StrategyRunner::choose_launch_size(std::uint64_t sample_count) const {
  const unsigned unused_copy_count = output_placement_.get_copy_count() - get_used_copy_count();
  if (unused_copy_count <= 1 || max_samples_per_second_ == 0) return sample_count;
  const std::uint64_t min_launch_size = std::max(
      spec_.min_launch_samples, static_cast<std::uint64_t>(max_samples_per_second_ * min_launch_seconds));
  const std::uint64_t launch_count =
      std::clamp<std::uint64_t>(sample_count / min_launch_size, 1, unused_copy_count);
  const std::uint64_t aligned_size =
      divide_rounding_up(sample_count, launch_count * launch_alignment) * launch_alignment;
  return std::min(aligned_size, sample_count);
}

// An output that is overwritten starts as NaN or as the maximum count, so that an unwritten element fails.
void StrategyRunner::initialize_output() const {
  set_bytes(context_, get_copy(0), spec_.accumulates ? 0 : 0xFF, output_placement_.get_measurement_bytes());
}

}  // namespace atombench
