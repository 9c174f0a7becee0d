// Tests that the public functions do not return an error that the caller left pending.
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <cmath>
#include <numbers>

#include "atombench/density.hpp"
#include "atombench/histogram.hpp"
#include "tests/support/library.hpp"

namespace atombench::testing {
namespace {

// Invokes call(scratch, scratch_bytes, stream) while cudaErrorInvalidDevice is the thread's last error.
template <class Call>
void check_with_pending_error(Call call) {
  cudaStream_t stream = get_gpu_runner().context().stream;
  std::size_t scratch_bytes = 0;
  REQUIRE(call(nullptr, scratch_bytes, stream) == cudaSuccess);
  const DeviceBuffer<char> scratch(scratch_bytes);
  REQUIRE(cudaSetDevice(-1) == cudaErrorInvalidDevice);
  REQUIRE(cudaPeekAtLastError() == cudaErrorInvalidDevice);
  CHECK(call(scratch.data(), scratch_bytes, stream) == cudaSuccess);
  cudaGetLastError();
  REQUIRE(cudaStreamSynchronize(stream) == cudaSuccess);
}

TEST_CASE("a caller's pending error does not fail a histogram call", "[gpu]") {
  get_gpu_runner();
  // One size per algorithm: single block, direct, privatized, partitioned.
  const auto size = GENERATE(
      table<std::size_t, std::size_t>({{100, 10}, {20'000, 100'000}, {500'000, 10}, {4'000'000, 1'000'000}}));
  const std::size_t sample_count = std::get<0>(size);
  const EvenBins bins{.lo = 1, .hi = 2, .count = std::get<1>(size)};
  const DeviceCopy ones(std::vector(sample_count, 1.0));
  const DeviceBuffer<double> sums(bins.count);
  check_with_pending_error([&](void* scratch, std::size_t& scratch_bytes, cudaStream_t stream) {
    return weighted_histogram(scratch, scratch_bytes, ones.data(), ones.data(), sample_count, bins,
                              sums.data(), stream);
  });
  CHECK(sums.to_host().front() == static_cast<double>(sample_count));
}

TEST_CASE("a caller's pending error does not fail a density call", "[gpu]") {
  get_gpu_runner();
  const bool is_fast = GENERATE(false, true);
  constexpr std::size_t sample_count = 1000;
  const DeviceCopy ones(std::vector(sample_count, 1.0));
  const DensityInput<double> input{.samples = ones.data(), .count = sample_count, .bandwidth = 1};
  const DensityPoints<double> grid{.lo = 1, .hi = 2, .count = 2};
  const DeviceBuffer<double> estimate(grid.count);
  const DeviceBuffer<unsigned> status(1);
  check_with_pending_error([&](void* scratch, std::size_t& scratch_bytes, cudaStream_t stream) {
    return is_fast ? fast_density(scratch, scratch_bytes, input, grid, estimate.data(), status.data(), stream)
                   : density(scratch, scratch_bytes, input, ones.data(), grid.count, estimate.data(),
                             status.data(), stream);
  });
  CHECK(status.to_host().front() == 0);
  CHECK_THAT(estimate.to_host().front(),
             Catch::Matchers::WithinRel(1 / std::sqrt(2 * std::numbers::pi), 1e-11));
}

}  // namespace
}  // namespace atombench::testing
