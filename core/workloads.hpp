// The cases that reports refer to.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/parameters.hpp"

namespace atombench {

// The 2012 benchmark. Its density's point count is inferred from its printed figures.
namespace classic {
inline constexpr std::uint64_t events = 614'400;
inline constexpr std::uint64_t bins = 200;
inline constexpr std::uint64_t points = 61'440;
inline constexpr double bandwidth = 0.05;
}  // namespace classic

// Same address against independent addresses.
struct ContentionRow {
  std::string_view title;
  Addresses addresses;
  Layout layout;
};

inline constexpr auto contention_rows = std::to_array<ContentionRow>({
    {"one address", {1}, Layout::packed},
    {"200 bins", {classic::bins}, Layout::random},
    {"random among 2^20", {1U << 20}, Layout::random},
    {"one address per thread", Addresses::per_thread(), Layout::packed},
});

// A bare atomic's throughput, relaxed and with its result unused, at the narrowest scope that is correct.
Parameters make_atomics_parameters(Op op, Type type, Space space, Addresses addresses, Layout layout);

// An unweighted histogram on [0, 1].
Parameters make_histogram_parameters(std::string_view strategy, Type type, std::uint64_t bins,
                                     Distribution distribution, std::uint64_t events);

// An unweighted density on an even grid over [0, 1].
Parameters make_density_parameters(std::string_view strategy, Type type, std::uint64_t points,
                                   Distribution distribution, std::uint64_t events, double bandwidth);

Parameters make_classic_histogram(std::uint64_t bins);
Parameters make_classic_density(Type type);

// A streaming read of memory, whose record has `bytes`, and an FMA loop, whose record has `flops`.
Parameters make_read_ceiling();
Parameters make_fma_ceiling(Type type);

}  // namespace atombench
