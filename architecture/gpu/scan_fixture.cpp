// Times pairs of hot addresses for normalize/model/slice_discovery.hpp.
#include <fmt/format.h>

#include <algorithm>

#include "architecture/cases.hpp"
#include "architecture/gpu/kernels.hpp"
#include "architecture/gpu/stopwatch.hpp"
#include "core/statistics.hpp"
#include "harness/interrupt.hpp"
#include "normalize/model/architecture.hpp"
#include "normalize/model/slice_discovery.hpp"

namespace atombench {
namespace {

constexpr std::uint64_t adds_per_round = pair_block_count * stream_block_threads;

// The case's own measurements are of a pair whose two addresses are equal.
class ScanFixture final : public Fixture {
 public:
  ScanFixture(const Context& context, const Parameters& parameters)
      : context_(context),
        scanned_bytes_(parameters.addresses.value().count * parameters.stride.value()),
        counters_(std::max<std::uint64_t>(scanned_bytes_, min_scan_bytes) / sizeof(std::uint32_t)) {
    counters_.clear(context.stream);
    choose_round_count();
    const PairTimer timer = [this](std::uint64_t offset, std::span<const std::uint64_t> others) {
      return time_pairs(offset, others);
    };
    collisions_ = scanned_bytes_ == page_bytes ? scan_page(timer) : scan_memory(timer, scanned_bytes_);
    if (collisions_.empty()) throw Skipped("the times of pairs of addresses do not separate the L2's slices");
  }

  [[nodiscard]] LaunchPlan get_plan() const override { return {.max_sampling_seconds = 0}; }

  void launch(IndexRange /*range*/) override { launch_pair(0, 0); }

  // Every add since construction must have arrived.
  void verify(std::uint64_t /*units*/, Record& record) override {
    const DeviceBuffer<std::uint64_t> checksum(1);
    checksum.clear(context_.stream);
    launch_checksum(
        context_,
        {.type = Type::u32, .layout = {.copy_pitch = counters_.size()}, .counters = counters_.data()},
        checksum.data());
    if (const std::uint64_t actual = checksum.to_host().front(); actual != expected_checksum_)
      throw CheckFailed(
          fmt::format("the counters' checksum is {:#x}, expected {:#x}", actual, expected_checksum_));
    record.timed_events = round_count_ * adds_per_round;
    record.collisions = collisions_;
  }

 private:
  void launch_pair(std::uint64_t first_offset, std::uint64_t second_offset) {
    const std::uint64_t first = first_offset / sizeof(std::uint32_t);
    const std::uint64_t second = second_offset / sizeof(std::uint32_t);
    launch_pair_adds(context_, counters_.data() + first, counters_.data() + second, round_count_);
    expected_checksum_ +=
        round_count_ * adds_per_round / 2 * (get_checksum_weight(first, 0) + get_checksum_weight(second, 0));
  }

  std::vector<double> time_pairs(std::uint64_t offset, std::span<const std::uint64_t> others) {
    throw_if_interrupted();
    launch_pair(offset, offset);  // keeps the GPU busy while the host queues the first pair
    stopwatch_.restart();
    stopwatch_.record_event();
    for (const std::uint64_t other : others) {
      launch_pair(offset, other);
      stopwatch_.record_event();
    }
    return stopwatch_.read_intervals();
  }

  // A pair must take longer than the host needs to queue the next one.
  void choose_round_count() {
    constexpr double min_work_ratio = 3;
    constexpr unsigned max_round_count = 16;
    const std::vector<std::uint64_t> offsets(16);
    round_count_ = 0;
    const double empty_seconds = compute_median(time_pairs(0, offsets));
    for (round_count_ = 1; round_count_ < max_round_count; round_count_ *= 2) {
      if (compute_median(time_pairs(0, offsets)) > min_work_ratio * empty_seconds) break;
    }
  }

  const Context& context_;
  std::uint64_t scanned_bytes_;
  DeviceBuffer<std::uint32_t> counters_;
  Stopwatch stopwatch_{context_.stream};
  unsigned round_count_ = 1;
  std::uint64_t expected_checksum_ = 0;
  Collisions collisions_;
};

}  // namespace

Case make_scan_case(const Parameters& parameters) { return make_case<ScanFixture>(parameters); }

}  // namespace atombench
