#include "io/samples/npy_header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "io/samples/readers.hpp"

namespace atombench {
namespace {

// Larger than any file, and small enough that a size in bytes cannot overflow.
constexpr std::uint64_t max_element_count = std::uint64_t{1} << 56;

std::runtime_error make_header_error(std::string_view cause) {
  return std::runtime_error(fmt::format("the .npy header is corrupt: {}", cause));
}

std::string_view skip_characters(std::string_view text, std::string_view characters) {
  return text.substr(std::min(text.size(), text.find_first_not_of(characters)));
}

// The header is a Python dictionary. Returns its text from the value of `key` onward.
std::string_view find_value(std::string_view dictionary, std::string_view key) {
  const auto offset = dictionary.find(key);
  if (offset == std::string_view::npos) throw make_header_error(fmt::format("the key '{}' is missing", key));
  return skip_characters(dictionary.substr(offset + key.size()), "'\": ");
}

void parse_type(std::string_view text, NpyHeader& header) {
  if (text.starts_with('['))
    throw std::runtime_error("structured arrays are not supported; save one field, as a['name']");
  if (text.starts_with('<')) header.byte_order = std::endian::little;
  if (text.starts_with('>')) header.byte_order = std::endian::big;
  text = skip_characters(text, "<>|=");
  header.type = text.substr(0, text.find_first_of("'\""));
}

void parse_shape(std::string_view text, NpyHeader& header) {
  if (!text.starts_with('(')) throw make_header_error("shape is not a tuple");
  // Python 2 wrote an L after a length.
  for (text = skip_characters(text, "( "); !text.starts_with(')'); text = skip_characters(text, "L, ")) {
    std::uint64_t length = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), length);
    if (error != std::errc{}) throw make_header_error("shape is not a tuple of non-negative integers");
    if (length != 0 && header.element_count > max_element_count / length)
      throw make_header_error(fmt::format("shape has more than {} elements", max_element_count));
    header.element_count *= length;
    header.shape.push_back(length);
    text.remove_prefix(stop - text.data());
  }
}

}  // namespace

NpyHeader parse_npy_header(std::string_view file) {
  const auto get_byte = [&](std::size_t offset) -> std::size_t {
    if (offset >= file.size()) throw make_header_error("the file ends inside the header");
    return static_cast<unsigned char>(file[offset]);
  };
  const std::size_t version = get_byte(npy_magic.size());
  if (version < 1 || version > 3) {
    throw std::runtime_error(fmt::format("expected .npy version 1 to 3, but got version {}", version));
  }
  const std::size_t length_offset = npy_magic.size() + 2;
  const std::size_t length_bytes = version == 1 ? 2 : 4;
  std::size_t length = 0;
  for (std::size_t i = 0; i < length_bytes; ++i) length |= get_byte(length_offset + i) << (8 * i);

  NpyHeader header{.byte_count = length_offset + length_bytes + length};
  if (header.byte_count > ByteSource::window_bytes)
    throw make_header_error(fmt::format("length {} exceeds the limit of 1 MiB", length));
  if (header.byte_count > file.size()) throw make_header_error("the file ends inside the header");
  const std::string_view dictionary = file.substr(length_offset + length_bytes, length);
  parse_type(find_value(dictionary, "descr"), header);
  const std::string_view order = find_value(dictionary, "fortran_order");
  header.column_major = order.starts_with("True");
  if (!header.column_major && !order.starts_with("False"))
    throw make_header_error("fortran_order is neither True nor False");
  parse_shape(find_value(dictionary, "shape"), header);
  return header;
}

}  // namespace atombench
