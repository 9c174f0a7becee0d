// The header of a NumPy .npy file, versions 1 to 3.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace atombench {

struct NpyHeader {
  std::size_t byte_count = 0;  // of the header
  std::string type;            // NumPy's code without its byte order: "f8", "u1", "O"
  std::endian byte_order = std::endian::native;
  bool column_major = false;
  std::vector<std::uint64_t> shape;
  std::uint64_t element_count = 1;  // the product of the shape
};

// `file` is the beginning of the file. Throws if the header is corrupt or describes a structured array.
NpyHeader parse_npy_header(std::string_view file);

}  // namespace atombench
