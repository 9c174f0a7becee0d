#include "harness/sampler.hpp"

#include <catch2/catch_test_macros.hpp>

namespace atombench {
namespace {

Measurement make_measurement(double mhz, std::vector<Disturbance> disturbances = {}) {
  return {
      .seconds = 1 / mhz, .cycles = mhz * 1e3, .span_seconds = 1e-3, .disturbances = std::move(disturbances)};
}

Record make_record(const Sampler& sampler) {
  Record record;
  sampler.fill_record(record);
  return record;
}

TEST_CASE("a steady median ends the sampling, and an unsteady one ends at the timeout") {
  Sampler steady({.timer = Timer::gated});
  Sampler unsteady({.timer = Timer::gated});
  for (int i = 0; i < 7; ++i) {
    CHECK(!steady.is_done(0));
    steady.add({.seconds = 1});
    unsteady.add({.seconds = 1.0 + i});
  }
  CHECK(steady.is_done(0));
  CHECK(!unsteady.is_done(0));
  CHECK(unsteady.is_done(1));
}

TEST_CASE("an unsteady case is sampled for longer on a GPU than on the host") {
  Sampler nvml_device({.timer = Timer::gated});
  Sampler host({.timer = Timer::host});
  for (int i = 0; i < 7; ++i) {
    nvml_device.add({.seconds = 1.0 + i});
    host.add({.seconds = 1.0 + i});
  }
  CHECK(!nvml_device.is_done(0.2));
  CHECK(host.is_done(0.2));
}

TEST_CASE("a measurement at a different clock is rejected and repeated") {
  Sampler sampler({.timer = Timer::gated});
  sampler.add(make_measurement(1500));
  for (int i = 0; i < 6; ++i) sampler.add(make_measurement(2000));
  CHECK(!sampler.is_done(0));
  sampler.add(make_measurement(2000));
  CHECK(sampler.is_done(0));
  const Record record = make_record(sampler);
  CHECK(record.seconds == std::vector(7, 1 / 2000.0));
  CHECK(record.disturbed_seconds == std::vector{1 / 1500.0});
  CHECK(record.disturbances == std::vector{Disturbance::clock_change});
  CHECK(std::abs(record.clock_mhz.value() - 2000) < 1e-6);
  CHECK(!record.disturbed);
}

TEST_CASE("a disturbance that lasts ends at the time limit, and marks the case") {
  Sampler sampler({.timer = Timer::gated});
  for (int i = 0; i < 9; ++i) sampler.add(make_measurement(2000, {Disturbance::thermal}));
  CHECK(!sampler.is_done(0));
  CHECK(sampler.is_done(1));
  CHECK(make_record(sampler).disturbed == true);
  CHECK(make_record(sampler).seconds.size() == 9);
}

TEST_CASE("a steady clock under a power cap is accepted, and the cap is recorded") {
  Sampler sampler({.timer = Timer::gated});
  for (int i = 0; i < 7; ++i) sampler.add(make_measurement(900, {Disturbance::power_cap}));
  CHECK(sampler.is_done(0));
  CHECK(!make_record(sampler).disturbed);
  CHECK(make_record(sampler).disturbances == std::vector{Disturbance::power_cap});
}

TEST_CASE("a second speed among the placements prolongs the sampling") {
  Sampler by_median({.timer = Timer::gated});
  Sampler by_mean({.timer = Timer::gated, .placements_per_measurement = 1});
  for (int i = 0; i < 20; ++i) {
    by_median.add({.seconds = i % 5 == 0 ? 1.8 : 1.0});
    by_mean.add({.seconds = i % 5 == 0 ? 1.8 : 1.0});
  }
  CHECK(by_median.is_done(0));
  CHECK(!by_mean.is_done(0));
}

}  // namespace
}  // namespace atombench
