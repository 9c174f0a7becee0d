// Tests Binner, including its single-precision fast path, against NumPy's edge rule. Requires no GPU.
#include "library/histogram/binner.hpp"

#include <catch2/catch_template_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <limits>

#include "tests/library/random_sizes.hpp"

namespace atombench::testing {
namespace {

// Edge `index` of numpy.linspace(lo, hi, count + 1).
double compute_edge(EvenBins bins, std::size_t index) {
  const double step = (bins.hi - bins.lo) / static_cast<double>(bins.count);
  return index == bins.count ? bins.hi : (static_cast<double>(index) * step) + bins.lo;
}

// Whether `bin` is the result that numpy.histogram defines for `sample`.
bool is_correct_bin(EvenBins bins, double sample, unsigned bin) {
  if (!(sample >= bins.lo && sample <= bins.hi)) return bin == no_bin;
  return bin < bins.count && sample >= compute_edge(bins, bin) &&
         (bin + 1 == bins.count || sample < compute_edge(bins, bin + 1));
}

// Checks the values within three ulps of every edge, values at logarithmically spaced distances from it
// (where the fast path takes over), and special values.
template <class T>
void check_all_edges(EvenBins bins) {
  using NumericLimits = std::numeric_limits<T>;
  CAPTURE(bins.lo, bins.hi, bins.count);
  REQUIRE(refusal(bins) == nullptr);
  const Binner<T> binner(bins);
  const auto check_sample = [&](T sample) {
    // Catch2 assertions are too slow to run per sample.
    if (is_correct_bin(bins, sample, binner(sample))) return;
    FAIL("sample " << std::hexfloat << sample << " maps to the incorrect bin " << binner(sample));
  };
  for (const T magnitude : {T{0}, NumericLimits::denorm_min(), NumericLimits::min(), T{1},
                            NumericLimits::max(), NumericLimits::infinity(), NumericLimits::quiet_NaN()}) {
    check_sample(magnitude);
    check_sample(-magnitude);
  }
  const double step = (bins.hi - bins.lo) / static_cast<double>(bins.count);
  for (std::size_t index = 0; index <= bins.count; ++index) {
    const double edge = compute_edge(bins, index);
    auto below = static_cast<T>(edge);
    T above = below;
    check_sample(below);
    for (int ulps = 1; ulps <= 3; ++ulps) {
      below = std::nextafter(below, -NumericLimits::infinity());
      above = std::nextafter(above, NumericLimits::infinity());
      check_sample(below);
      check_sample(above);
    }
    const double offset = std::ldexp(step, -static_cast<int>(index % 24));
    check_sample(static_cast<T>(edge - offset));
    check_sample(static_cast<T>(edge + offset));
  }
}

TEMPLATE_TEST_CASE("Binner is exact near every edge of random ranges", "", float, double) {
  std::mt19937_64 engine(3);
  std::uniform_real_distribution<double> mantissa(1, 2);
  std::uniform_real_distribution<double> offset(-1, 1);
  for (int trial = 0; trial < 600; ++trial) {
    // The width spans the exponents of float, and |lo| is up to 2^26 widths.
    const double width = std::ldexp(mantissa(engine), static_cast<int>(engine() % 240) - 140);
    const double lo =
        trial % 4 == 0 ? 0 : std::ldexp(width * offset(engine), trial % 2 == 0 ? 0 : trial % 27);
    check_all_edges<TestType>({.lo = lo, .hi = lo + width, .count = draw_size(engine, 1, 4096)});
  }
}

TEMPLATE_TEST_CASE("Binner is exact near every edge of boundary cases", "", float, double) {
  check_all_edges<TestType>(
      GENERATE(EvenBins{0, 1, 1}, EvenBins{0, 1, 200}, EvenBins{-1, 1, 256}, EvenBins{0.1, 0.7, 300'001},
               EvenBins{0, 1, 1U << 16}, EvenBins{0, 0x1p100, 4},
               EvenBins{0, 0x1p126, 2},                                      // exact scale: zero error bound
               EvenBins{0, 0x1p-120, 64}, EvenBins{0, 1e-42, 100},           // subnormal floats
               EvenBins{-0x1p126, 0x1p126, 7}, EvenBins{-3e38, 3e38, 1000},  // near the maximum float
               EvenBins{1 + 0x1p-30, 1 + 0x1p-29, 3},                        // contains no float
               EvenBins{1, 1 + 0x1p-44, 200}));                              // binary search
}

}  // namespace
}  // namespace atombench::testing
