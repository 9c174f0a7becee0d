// The description of the machine and the build that a result records.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/result.hpp"
#include "harness/case.hpp"

namespace atombench {

enum class Identity : std::uint8_t { hashed, plain_text };

// A result that begins now, with no records yet.
Result begin_result(const Context& context, Identity identity);

}  // namespace atombench
