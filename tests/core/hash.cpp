#include "core/hash.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>

namespace atombench {
namespace {

TEST_CASE("the hash gives the published SipHash-2-4 values") {
  const HashKey key{0x0706050403020100, 0x0f0e0d0c0b0a0908};
  std::string message(15, 0);
  std::ranges::generate(message, [byte = char{0}]() mutable { return byte++; });
  CHECK(compute_hash(message, key) == "a129ca6149be45e5");
  CHECK(compute_hash("", key) == "726fdb47dd0e0e31");
}

}  // namespace
}  // namespace atombench
