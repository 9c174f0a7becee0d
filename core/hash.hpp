#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace atombench {

using HashKey = std::array<std::uint64_t, 2>;

// SipHash-2-4, as sixteen hexadecimal digits. It is the same on every machine. With a secret key, it cannot
// be used to confirm a guess of `bytes`.
std::string compute_hash(std::string_view bytes, const HashKey& key = {});

}  // namespace atombench
