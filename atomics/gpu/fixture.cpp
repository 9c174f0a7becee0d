#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "atomics/cases.hpp"
#include "atomics/gpu/host_memory.hpp"
#include "atomics/gpu/latency.hpp"
#include "atomics/gpu/launch.hpp"
#include "atomics/gpu/launch_policy.hpp"
#include "atomics/gpu/support.hpp"
#include "core/statistics.hpp"

namespace atombench::atomics {
namespace {

// Every global latency varies with the placement. The record of this variant states the range.
constexpr KernelVariant latency_range_variant{Op::add, Type::u32, Space::global, ResultUse::chained};

struct TimedGrid {
  LaunchGeometry geometry;
  bool is_limited = false;  // to fewer blocks than fill the GPU
};

TimedGrid choose_grid(const Context& context, const Parameters& parameters) {
  const KernelVariant variant = get_kernel_variant(parameters);
  find_kernel(variant, context.code);  // a missing kernel takes precedence over other skip reasons
  check_operation_limits(parameters);
  const bool is_bulk = get_operation_traits(variant.op).kernel == KernelKind::bulk;
  const bool is_idle = parameters.measure == Measure::latency;
  const LaunchGeometry min_geometry =
      make_launch_geometry(parameters, variant.space == Space::cluster ? cluster_blocks : 1,
                           is_idle || is_bulk ? 1 : max_block_threads);
  const unsigned resident_block_count = get_resident_block_count(context, variant, min_geometry);
  if (is_idle) return {min_geometry};
  const unsigned block_count =
      choose_block_count(parameters, resident_block_count, context.device.sms.value());
  return {make_launch_geometry(parameters, block_count, min_geometry.block_threads),
          block_count < resident_block_count};
}

LaunchSpec make_timed_spec(const KernelVariant& variant, const LaunchGeometry& geometry) {
  const bool wraps = get_operation_traits(variant.op).operands == OperandPattern::wrap_limit;
  return {.geometry = geometry,
          .operands = {wraps ? Encoding(variant.type).get_max_value() : 1},
          .sequence_step = 1};
}

class GpuFixture final : public Fixture {
 public:
  GpuFixture(const Context& context, const Parameters& parameters, const TimedGrid& grid)
      : context_(context),
        variant_(get_kernel_variant(parameters)),
        is_limited_(grid.is_limited),
        uses_sm_subset_(parameters.sm_fraction.has_value()),
        launcher_(context, variant_, make_timed_spec(variant_, grid.geometry),
                  make_counter_placement(variant_, grid.geometry, context.device.l2_bytes.value(),
                                         get_free_device_bytes())) {}

  [[nodiscard]] LaunchPlan get_plan() const override {
    // 16-bit adds alternate in sign, so their counters do not limit the rounds.
    const Encoding encoding(has_16_bit_lanes(variant_.type) ? Type::u32 : variant_.type);
    LaunchPlan plan{.units = get_max_rounds(geometry(), encoding.get_max_value()),
                    .launch_policy = LaunchPolicy::prefix};
    if (uses_sm_subset_) plan.max_sampling_seconds = 0.04;  // the standard suite has 12 such cases
    return plan;
  }

  void reset() override { launcher_.reset_counters(); }

  void launch(IndexRange range) override {
    if (std::exchange(rounds_, range.count) != range.count) latency_ = {};
    launcher_.launch_rounds(rounds_);
  }

  double read_seconds(double timer_seconds) override {
    if (variant_.result_use == ResultUse::chained)
      latency_.add_measurement(launcher_.read_reports(), launcher_.rounds_by_launch());
    return timer_seconds;
  }

  void verify(std::uint64_t rounds, Record& record) override {
    check_timed_launch(rounds);
    for (const LaunchSpec& spec :
         make_verification_specs(variant_, geometry().addresses.layout, geometry().row_width))
      verify_spec(context_, variant_, spec);

    record.timed_events = rounds * geometry().get_thread_count() * geometry().row_width;
    record.atomic_type = variant_.type;
    record.implementation = get_implementation(variant_);
    if (counts_attempts(variant_.op))
      record.atomics = sum_reports<std::uint64_t>(launcher_.read_reports(), &ThreadReport::attempts);
    if (!latency_.cycles_by_measurement.empty())
      record.latency_clocks = compute_median(latency_.cycles_by_measurement);
    if (variant_.space == Space::global)
      record.counter_bytes =
          get_l2_footprint(geometry().addresses, geometry().row_width * get_type_bytes(variant_.type));
    if (is_limited_ || (variant_.space == Space::cluster && geometry().block_threads == max_block_threads)) {
      const int sm_count = count_active_sms(context_, variant_, geometry());
      if (sm_count < context_.device.sms.value()) record.active_sms = sm_count;
    }
    if (is_limited_) record.limited_threads = geometry().get_thread_count();
    record.note = make_note();
  }

 private:
  [[nodiscard]] const LaunchGeometry& geometry() const { return launcher_.geometry(); }

  [[nodiscard]] bool loses_adds() const {
    return get_implementation(variant_) == Implementation::not_atomic && !geometry().is_uncontended();
  }

  void check_timed_launch(std::uint64_t rounds) const {
    const TimedCheck check = get_operation_traits(variant_.op).timed_check;
    const AddressLayout& addresses = geometry().addresses;
    const std::uint64_t operation_count = rounds * geometry().get_thread_count();
    if (loses_adds()) {
      if (const std::uint64_t sum = launcher_.sum_counters(); sum == 0 || sum > operation_count) {
        throw CheckFailed(
            fmt::format("counter sum {} is outside the expected range [1, {}]", sum, operation_count));
      }
    } else if (check == TimedCheck::operation_count && !has_16_bit_lanes(variant_.type)) {
      check_equal("the counter sum", launcher_.sum_counters(), operation_count);
    } else if (check == TimedCheck::round_count && addresses.has_fixed_addresses()) {
      check_equal("the counter sum", launcher_.sum_counters(),
                  rounds * addresses.counter_count * geometry().get_table_count());
    }
  }

  [[nodiscard]] std::optional<std::string> make_note() const {
    if (variant_.space == Space::host && variant_.scope == Scope::system && !has_host_atomic_add())
      return "the link to the host has no native atomics, so these adds are not atomic with respect to the "
             "CPU";
    if (loses_adds()) return "not atomic: threads with the same address lose adds";
    if (is_limited_ && !uses_sm_subset_) {
      return fmt::format("limited to {} threads, because {}", geometry().get_thread_count(),
                         variant_.space == Space::host
                             ? "contended adds to host memory are slow"
                             : "a CAS loop's attempts grow with the square of the thread count");
    }
    const bool is_single_access =
        geometry().get_thread_count() == 1 && geometry().addresses.counter_count == 1;
    if (variant_ == latency_range_variant && is_single_access && !latency_.cycles_by_placement.empty()) {
      const auto [min_cycles, max_cycles] = std::ranges::minmax(latency_.cycles_by_placement);
      return fmt::format("from {:.0f} to {:.0f} cycles, depending on the counter's placement", min_cycles,
                         max_cycles);
    }
    return {};
  }

  const Context& context_;
  KernelVariant variant_;
  bool is_limited_;
  bool uses_sm_subset_;
  KernelLauncher launcher_;
  std::uint64_t rounds_ = 0;
  LatencyStatistics latency_;  // of the measurements that had `rounds_` rounds
};

}  // namespace

std::unique_ptr<Fixture> make_gpu_fixture(const Context& context, const Parameters& parameters) {
  const TimedGrid grid = choose_grid(context, parameters);
  if (parameters.space == Space::host) check_host_counter_size(grid.geometry);
  return std::make_unique<GpuFixture>(context, parameters, grid);
}

}  // namespace atombench::atomics
