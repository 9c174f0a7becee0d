// Decides when a case has enough measurements, and which of them to accept.
#pragma once

#include <optional>
#include <vector>

#include "core/record.hpp"
#include "core/statistics.hpp"
#include "harness/case.hpp"

namespace atombench {

struct Measurement {
  double seconds = 0;
  // SM cycles and elapsed time over a span that contains the measurement; zero if not measured.
  double cycles = 0;
  double span_seconds = 0;
  std::vector<Disturbance> disturbances;
};

class Sampler {
 public:
  explicit Sampler(const LaunchPlan& plan);

  void add(Measurement measurement);

  // `elapsed_seconds` is the wall time since sampling began.
  [[nodiscard]] bool is_done(double elapsed_seconds) const;

  // Sets the record's times, clock and disturbances.
  void fill_record(Record& record) const;

 private:
  struct Classification {
    std::vector<double> accepted;
    std::vector<double> rejected;
    std::vector<Disturbance> disturbances;
    std::optional<double> clock_mhz;
  };
  [[nodiscard]] Classification classify_measurements() const;

  Timer timer_;
  Statistic statistic_;
  double max_seconds_;
  std::vector<Measurement> measurements_;
};

}  // namespace atombench
