// The raw measurements of one case. Rates are derived in normalize/metrics.hpp.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/fields.hpp"
#include "core/parameters.hpp"

namespace atombench {

enum class Outcome : std::uint8_t {
  verified,
  failed,     // has no measurements, and fails the run
  wrong,      // a baseline with incorrect output: timed, and marked
  skipped,    // the device cannot run it
  unchecked,  // a quoted figure
};

constexpr std::string_view get_name(Outcome outcome) {
  switch (outcome) {
    case Outcome::verified: return "verified";
    case Outcome::failed: return "failed";
    case Outcome::wrong: return "wrong";
    case Outcome::skipped: return "skipped";
    case Outcome::unchecked: return "unchecked";
  }
  return {};
}

// What the operation compiles to on the architecture that ran it.
enum class Implementation : std::uint8_t { native, cas_loop, not_atomic };

constexpr std::string_view get_name(Implementation implementation) {
  switch (implementation) {
    case Implementation::native: return "native";
    case Implementation::cas_loop: return "cas-loop";
    case Implementation::not_atomic: return "not-atomic";
  }
  return {};
}

enum class Timer : std::uint8_t {
  gated,   // CUDA events, queued with the work behind a blocking kernel: no launch overhead
  events,  // CUDA events alone
  host,    // the host's steady clock
  cupti,   // CUPTI's kernel records
};

constexpr std::string_view get_name(Timer timer) {
  switch (timer) {
    case Timer::gated: return "gated";
    case Timer::events: return "events";
    case Timer::host: return "host";
    case Timer::cupti: return "cupti";
  }
  return {};
}

enum class Disturbance : std::uint8_t {
  clock_change,
  power_cap,
  thermal,
  slowdown,
  other_process,
  host_stall
};

constexpr std::string_view get_name(Disturbance disturbance) {
  switch (disturbance) {
    case Disturbance::clock_change: return "clock-change";
    case Disturbance::power_cap: return "power-cap";
    case Disturbance::thermal: return "thermal";
    case Disturbance::slowdown: return "slowdown";
    case Disturbance::other_process: return "other-process";
    case Disturbance::host_stall: return "host-stall";
  }
  return {};
}

#define ATOMBENCH_RECORD_FIELDS(FIELD)                                                                   \
  FIELD(Parameters, parameters)                                                                          \
  FIELD(Outcome, outcome)                                                                                \
  /* Why the case failed, is wrong or was skipped, or a remark on its figure. */                         \
  FIELD(std::optional<std::string>, note)                                                                \
  FIELD(std::optional<Type>, atomic_type)                                                                \
  FIELD(std::optional<Implementation>, implementation)                                                   \
  FIELD(std::optional<Timer>, timer)                                                                     \
  /* The work of one measurement. `timed_events` is below `events` if only a prefix was timed. */        \
  FIELD(std::optional<std::uint64_t>, timed_events)                                                      \
  /* Input bytes read. */                                                                                \
  FIELD(std::optional<std::uint64_t>, bytes)                                                             \
  /* Operations in the workload's definition, whatever the kernel executes. */                           \
  FIELD(std::optional<std::uint64_t>, flops)                                                             \
  /* Pairs of a sample and a point. */                                                                   \
  FIELD(std::optional<std::uint64_t>, pairs)                                                             \
  /* Atomics issued: the attempts of a CAS loop, or the adds of a scatter. */                            \
  FIELD(std::optional<std::uint64_t>, atomics)                                                           \
  /* The SMs that ran the kernel, if fewer than the device has. */                                       \
  FIELD(std::optional<int>, active_sms)                                                                  \
  /* The thread count, if the case was limited to fewer threads than fill the device. */                 \
  FIELD(std::optional<std::uint64_t>, limited_threads)                                                   \
  /* The L2 footprint of the counters in global memory. */                                               \
  FIELD(std::optional<std::uint64_t>, counter_bytes)                                                     \
  /* Counter placements sampled. If set, the time is the mean of `seconds`, and otherwise the median. */ \
  FIELD(std::optional<std::uint64_t>, placements)                                                        \
  /* For each address that a pair probe scanned, the index of the first one in the same L2 slice. */     \
  FIELD(std::vector<std::uint64_t>, collisions)                                                          \
  /* The accepted measurements. */                                                                       \
  FIELD(std::vector<double>, seconds)                                                                    \
  /* Measurements that were rejected and repeated. */                                                    \
  FIELD(std::vector<double>, disturbed_seconds)                                                          \
  /* Every disturbance observed during the case. */                                                      \
  FIELD(std::vector<Disturbance>, disturbances)                                                          \
  /* Set if `seconds` includes disturbed measurements. */                                                \
  FIELD(std::optional<bool>, disturbed)                                                                  \
  /* The SM clock measured during the case. */                                                           \
  FIELD(std::optional<double>, clock_mhz)                                                                \
  /* The maximum error, on the scale of the workload's error bound. */                                   \
  FIELD(std::optional<double>, error)                                                                    \
  /* Cycles per operation in a dependent chain. */                                                       \
  FIELD(std::optional<double>, latency_clocks)                                                           \
  /* The part of a measurement during which the GPU was busy. */                                         \
  FIELD(std::optional<double>, busy_seconds)                                                             \
  /* The timer's resolution. */                                                                          \
  FIELD(std::optional<double>, resolution_seconds)

struct Record {
  ATOMBENCH_DEFINE_FIELDS(Record, ATOMBENCH_RECORD_FIELDS)

  bool operator==(const Record&) const = default;
};

}  // namespace atombench
