#include "harness/run.hpp"

#include <algorithm>
#include <bit>
#include <new>
#include <nvtx3/nvtx3.hpp>

#include "harness/gpu/cuda_error.hpp"
#include "harness/interrupt.hpp"

namespace atombench {
namespace {

// Calibration grows a launch until it takes between half of its target and all of it.
constexpr double short_launch_seconds = 0.006;
constexpr double long_launch_seconds = 0.045;
constexpr double max_growth = 16;  // per step, since a small launch predicts a large one poorly

// This many short launches fit the driver's launch queue, and delay an interrupt by at most 0.4 s.
constexpr std::uint64_t max_queued_launches = 64;

struct Schedule {
  std::uint64_t units = 0;  // per measurement
  std::uint64_t launch_units = 0;
};

Measurement take_measurement(DeviceRunner& runner, Fixture& fixture, const LaunchPlan& plan,
                             Schedule schedule) {
  throw_if_interrupted();
  fixture.reset();
  Measurement measurement = runner.time_work(plan, [&] {
    // An empty input is launched too.
    for (std::uint64_t index = 0, first = 0; index == 0 || first < schedule.units;
         ++index, first += schedule.launch_units) {
      if (index > 0 && index % max_queued_launches == 0) runner.wait();
      throw_if_interrupted();
      fixture.launch({.first = first, .count = std::min(schedule.launch_units, schedule.units - first)});
    }
  });
  measurement.seconds = fixture.read_seconds(measurement.seconds);
  return measurement;
}

// Also warms the fixture up. It never uses the blocking kernel, behind which a kernel cannot be loaded.
Schedule calibrate_launches(DeviceRunner& runner, Fixture& fixture, LaunchPlan plan) {
  if (plan.timer == Timer::gated) plan.timer = Timer::events;
  const std::uint64_t max_units = std::min(plan.units, plan.max_launch_units);
  std::uint64_t units =
      plan.launch_policy == LaunchPolicy::single ? plan.units : std::min(plan.initial_units, max_units);
  const auto time_launch = [&] { return take_measurement(runner, fixture, plan, {units, units}).seconds; };
  time_launch();
  if (plan.launch_policy == LaunchPolicy::single) return {units, units};

  const double target =
      plan.launch_policy == LaunchPolicy::long_prefix ? long_launch_seconds : short_launch_seconds;
  double seconds = time_launch();
  for (; units < max_units; seconds = time_launch()) {
    // The minimum of two, so that one preemption does not leave the launch too short.
    if (2 * seconds > target) seconds = std::min(seconds, time_launch());
    if (2 * seconds > target) break;
    const std::uint64_t growth =
        std::bit_floor(static_cast<std::uint64_t>(std::min(target / seconds, max_growth)));
    units = units > max_units / growth ? max_units : units * growth;
  }
  if (plan.launch_policy != LaunchPolicy::chunked) return {units, units};
  const double max_launches = std::max(1.0, plan.max_measurement_seconds / seconds);
  const bool fits =
      static_cast<double>(plan.units) / static_cast<double>(std::max<std::uint64_t>(units, 1)) <=
      max_launches;
  return {fits ? plan.units : units * static_cast<std::uint64_t>(max_launches), units};
}

Record measure_case(DeviceRunner& runner, const Case& test_case) {
  const std::unique_ptr<Fixture> fixture = test_case.prepare(runner.context());
  LaunchPlan plan = fixture->get_plan();
  plan.timer = runner.resolve_timer(plan.timer);
  const Schedule schedule = calibrate_launches(runner, *fixture, plan);
  // Such a measurement synchronizes, and is long enough to hide the launch overhead.
  if (plan.timer == Timer::gated && schedule.units > max_queued_launches * schedule.launch_units)
    plan.timer = Timer::events;

  Sampler sampler(plan);
  for (const auto start = std::chrono::steady_clock::now(); !sampler.is_done(get_seconds_since(start));) {
    sampler.add(take_measurement(runner, *fixture, plan, schedule));
  }
  Record record{.parameters = test_case.parameters, .outcome = Outcome::verified, .timer = plan.timer};
  sampler.fill_record(record);
  if (plan.placements_per_measurement > 0)
    record.placements = plan.placements_per_measurement * record.seconds.size();
  if (runner.has_other_process()) {
    record.disturbances.push_back(Disturbance::other_process);
    record.disturbed = true;
  }
  fixture->verify(schedule.units, record);
  return record;
}

Record measure_or_report_error(DeviceRunner& runner, const Case& test_case) {
  const auto make_record = [&](Outcome outcome, const char* note) {
    return Record{.parameters = test_case.parameters, .outcome = outcome, .note = note};
  };
  try {
    return measure_case(runner, test_case);
  } catch (const Skipped& reason) {
    return make_record(Outcome::skipped, reason.what());
  } catch (const std::bad_alloc&) {
    return make_record(Outcome::skipped, "a host memory allocation failed");
  } catch (const CudaError& error) {
    return make_record(error.code() == cudaErrorMemoryAllocation ? Outcome::skipped : Outcome::failed,
                       error.what());
  } catch (const std::exception& error) {
    return make_record(Outcome::failed, error.what());
  }
}

bool is_usable(DeviceRunner& runner) {
  try {
    runner.wait();
    return true;
  } catch (const CudaError&) {
    return false;
  }
}

}  // namespace

Record run_case(DeviceRunner& runner, const Case& test_case) {
  const nvtx3::scoped_range profiler_range(format_case_name(test_case.parameters).c_str());
  Record record = measure_or_report_error(runner, test_case);
  // An interrupt may have cut a launch or the verification short, so neither the time nor the outcome holds.
  throw_if_interrupted();
  return record;
}

void run_cases(DeviceRunner& runner, std::span<const Case> cases, Result& result,
               const RunCallbacks& callbacks) {
  std::size_t index = 0;
  try {
    for (; index < cases.size() && is_usable(runner); ++index) {
      throw_if_interrupted();
      callbacks.on_start(index, cases[index].parameters);
      result.records.push_back(run_case(runner, cases[index]));
      callbacks.on_finish(result.records.back());
    }
  } catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch): `partial` reports it
  }
  result.partial = index < cases.size();
}

}  // namespace atombench
