// A case: its parameters, and how to prepare, launch and verify it.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/device.hpp"
#include "core/record.hpp"

namespace atombench {

class ThreadPool;

// Thrown, with the reason, by a case that the device cannot run.
class Skipped : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Thrown by a case whose output is wrong.
class CheckFailed : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Throws CheckFailed, naming `quantity` and both values, unless they are equal.
template <class T>
void check_equal(std::string_view quantity, T actual, std::type_identity_t<T> expected) {
  if (actual == expected) return;
  throw CheckFailed(std::string(quantity) + " is " + std::to_string(actual) + ", but " +
                    std::to_string(expected) + " was expected");
}

// The execution environment of a case. It outlives the case's fixture.
struct Context {
  Device device;
  Capability code;                    // the architecture whose code runs
  cudaStream_t stream = nullptr;      // on a GPU
  ThreadPool* thread_pool = nullptr;  // the host's threads
};

// A contiguous range of a fixture's work units: samples, or iterations of a loop.
struct IndexRange {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
};

// How many of a fixture's units one measurement covers, and in how many launches.
enum class LaunchPolicy : std::uint8_t {
  single,       // all units in one launch
  prefix,       // as many units as take a few milliseconds
  long_prefix,  // as many as fit the launch time limit, to amortize a baseline's fixed costs
  chunked,      // all units, in launches of a few milliseconds
};

struct LaunchPlan {
  std::uint64_t units = 1;
  LaunchPolicy launch_policy = LaunchPolicy::single;
  std::uint64_t initial_units = 1;  // small enough for a first launch on any GPU
  std::uint64_t max_launch_units = std::numeric_limits<std::uint64_t>::max();  // in one launch
  Timer timer = Timer::gated;     // work that synchronizes needs `events` or `host`
  std::uint64_t input_bytes = 0;  // if not zero, the cache is flushed before each measurement
  // If not zero, each measurement covers this many new counter placements, and the case's time is the mean.
  std::uint64_t placements_per_measurement = 0;
  // A case whose confidence interval is still wide stops sampling after this time.
  double max_sampling_seconds = 0.4;
  // With LaunchPolicy::chunked, only a prefix is timed if all units would take longer than this.
  double max_measurement_seconds = std::numeric_limits<double>::infinity();
};

// A prepared case.
class Fixture {
 public:
  Fixture() = default;
  Fixture(const Fixture&) = delete;
  Fixture& operator=(const Fixture&) = delete;
  Fixture(Fixture&&) = delete;
  Fixture& operator=(Fixture&&) = delete;
  virtual ~Fixture() = default;

  [[nodiscard]] virtual LaunchPlan get_plan() const = 0;

  // Called before each measurement; not timed.
  virtual void reset() {}

  // Timed. A measurement is one call or, with LaunchPolicy::chunked, several in order.
  virtual void launch(IndexRange range) = 0;

  // A fixture that has its own timer returns the duration of the last measurement.
  virtual double read_seconds(double timer_seconds) { return timer_seconds; }

  // Called once, directly after the last measurement, which covered the first `units`. Throws CheckFailed if
  // the output is wrong, and sets `timed_events` and the record's other work counts.
  virtual void verify(std::uint64_t units, Record& record) = 0;
};

struct Case {
  Parameters parameters;
  std::function<std::unique_ptr<Fixture>(const Context&)> prepare;
};

// A case whose fixture is constructed as Kind(context, parameters, extra...).
template <class Kind, class... Extra>
Case make_case(const Parameters& parameters, const Extra&... extra) {
  return {.parameters = parameters, .prepare = [=](const Context& context) -> std::unique_ptr<Fixture> {
            return std::make_unique<Kind>(context, parameters, extra...);
          }};
}

// One case per distinct element of `list`, in order of first occurrence.
template <class MakeCase>
std::vector<Case> make_unique_cases(const std::vector<Parameters>& list, MakeCase make) {
  std::vector<Case> cases;
  std::set<Parameters> seen;
  for (const Parameters& parameters : list) {
    if (seen.insert(parameters).second) cases.push_back(make(parameters));
  }
  return cases;
}

}  // namespace atombench
