#include "library/density/policies.hpp"
#include "library/histogram/binner.hpp"

namespace atombench {

template <class T>
const char* refusal(DensityInput<T> input) {
  if (input.count == 0) return "the input has no samples; expected at least 1";
  if (!(input.bandwidth > 0)) return "the bandwidth must be positive";
  if constexpr (std::is_same_v<T, float>) {
    if (input.bandwidth < 0x1p-120 || input.bandwidth > 0x1p120) {
      return "with f32 samples the bandwidth must be from 2^-120 to 2^120";
    }
  }
  if (input.bandwidth < 0x1p-960 || input.bandwidth > 0x1p960)
    return "the bandwidth must be from 2^-960 to 2^960";
  return nullptr;
}

template <class T>
const char* refusal(DensityInput<T> input, DensityPoints<T> points) {
  constexpr std::size_t max_point_count = std::size_t{1} << 30;
  constexpr double max_cell_count = 0x1p31;  // bin indices are 32-bit
  constexpr double max_listed_cell_count =
      0x1p26;  // bounds the number of passes, which listed points do not amortize
  if (const char* const reason = refusal(input)) return reason;
  if (points.count < 1 || points.count > max_point_count)
    return "the number of points must be from 1 to 2^30";
  if (!std::isfinite(points.hi - points.lo)) return "the range bounds lo and hi, and hi - lo, must be finite";
  if (points.lo > points.hi) return "the range's lower bound must not exceed its upper bound";
  if (tuned::StencilPolicy<T>::is_applicable(input.bandwidth, points)) {
    const bool is_evenly_spaced =
        !Edges({.lo = points.lo, .hi = points.hi, .count = points.count - 1}).are_coarse();
    return is_evenly_spaced ? nullptr
                            : "too many points for the range: the grid step is below double precision";
  }
  const double cell_count = tuned::MomentPolicy<T>(input.bandwidth, points).bin_count;
  const bool is_within_limit =
      cell_count <= (points.listed != nullptr ? max_listed_cell_count : max_cell_count);
  return is_within_limit ? nullptr
                         : "the bandwidth is too narrow for the range of the points: the limit is 2^31 cells "
                           "(2^26 for listed points), at 4 to 8 cells per bandwidth";
}

template const char* refusal(DensityInput<float>);
template const char* refusal(DensityInput<double>);
template const char* refusal(DensityInput<float>, DensityPoints<float>);
template const char* refusal(DensityInput<double>, DensityPoints<double>);

}  // namespace atombench
