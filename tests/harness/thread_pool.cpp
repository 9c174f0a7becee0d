#include "harness/cpu/thread_pool.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <catch2/catch_test_macros.hpp>
#include <fstream>
#include <system_error>

namespace atombench {
namespace {

TEST_CASE("a pool that cannot create all its threads throws instead of deadlocking") {
  rlim_t mapped_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages;
  rlimit original{};
  getrlimit(RLIMIT_AS, &original);
  // Enough address space for a few thread stacks.
  const rlimit reduced{(mapped_pages * getpagesize()) + (40U << 20), original.rlim_max};
  REQUIRE(setrlimit(RLIMIT_AS, &reduced) == 0);
  CHECK_THROWS_AS(ThreadPool(1000), std::system_error);
  setrlimit(RLIMIT_AS, &original);
}

}  // namespace
}  // namespace atombench
