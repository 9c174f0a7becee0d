// Derives a GPU's architecture parameters from its probe cases, and checks the model against the others.
#pragma once

#include <optional>
#include <vector>

#include "core/result.hpp"
#include "normalize/model/throughput_model.hpp"

namespace atombench {

// Predictions are unreliable if the median or the maximum error of the validation cases exceeds these.
inline constexpr double max_median_error = 0.10;
inline constexpr double max_single_error = 0.40;

struct ValidationCase {
  Parameters parameters;
  double events_per_s = 0;
  Prediction prediction;

  [[nodiscard]] double get_error() const { return (prediction.events_per_s / events_per_s) - 1; }
};

struct Calibration {
  ArchitectureParameters architecture;
  std::vector<ValidationCase> validation;
  // Absolute values.
  double median_error = 0;
  double max_error = 0;

  [[nodiscard]] bool is_reliable() const {
    return median_error <= max_median_error && max_error <= max_single_error;
  }
};

// Empty unless `result` has every probe case, verified.
std::optional<Calibration> calibrate_model(const Result& result);

}  // namespace atombench
