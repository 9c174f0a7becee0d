// scripts/toolchain.sh selects a toolkit and a host compiler only if they compile this file.
#include <bit>
#include <cub/version.cuh>
#include <ranges>
#include <span>

static_assert(_GLIBCXX_RELEASE >= 12);
static_assert(std::bit_cast<unsigned>(0.0F) == 0);
static_assert(std::ranges::range<std::span<int>>);
