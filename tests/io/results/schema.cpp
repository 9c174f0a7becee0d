#include <catch2/catch_test_macros.hpp>

#include "io/results/result_format.hpp"
#include "tests/support/temporary_directory.hpp"

using namespace atombench;

TEST_CASE("docs/result.schema.json equals the generated schema") {
  const bool is_current = testing::read_file("docs/result.schema.json") == make_result_schema();
  INFO("regenerate the schema with: cmake --build build --target update_schema");
  CHECK(is_current);
}
