#include "core/hash.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstring>

namespace atombench {
namespace {

static_assert(std::endian::native == std::endian::little);

using State = std::array<std::uint64_t, 4>;

void mix_state(State& v, int round_count) {
  for (int round = 0; round < round_count; ++round) {
    v[0] += v[1];
    v[2] += v[3];
    v[1] = std::rotl(v[1], 13) ^ v[0];
    v[3] = std::rotl(v[3], 16) ^ v[2];
    v[0] = std::rotl(v[0], 32) + v[3];
    v[2] += v[1];
    v[1] = std::rotl(v[1], 17) ^ v[2];
    v[3] = std::rotl(v[3], 21) ^ v[0];
    v[2] = std::rotl(v[2], 32);
  }
}

void absorb_word(State& state, std::uint64_t word) {
  state[3] ^= word;
  mix_state(state, 2);
  state[0] ^= word;
}

}  // namespace

std::string compute_hash(std::string_view bytes, const HashKey& key) {
  State state{key[0] ^ 0x736f6d6570736575, key[1] ^ 0x646f72616e646f6d, key[0] ^ 0x6c7967656e657261,
              key[1] ^ 0x7465646279746573};
  std::uint64_t last_word = std::uint64_t{bytes.size()} << 56;
  for (std::uint64_t word = 0; bytes.size() >= sizeof word; bytes.remove_prefix(sizeof word)) {
    std::memcpy(&word, bytes.data(), sizeof word);
    absorb_word(state, word);
  }
  bytes.copy(reinterpret_cast<char*>(&last_word), bytes.size());
  absorb_word(state, last_word);
  state[2] ^= 0xff;
  mix_state(state, 4);
  return fmt::format("{:016x}", state[0] ^ state[1] ^ state[2] ^ state[3]);
}

}  // namespace atombench
