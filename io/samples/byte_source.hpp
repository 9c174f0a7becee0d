// A file or standard input, read once through a fixed-size buffer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace atombench {

class ByteSource {
 public:
  static constexpr std::size_t window_bytes = std::size_t{1} << 20;

  // "-" is standard input.
  explicit ByteSource(const std::filesystem::path& path);

  // Returns more than `window_bytes` bytes, or all remaining bytes, followed by a NUL. The view is valid
  // until the next call.
  std::string_view peek() {
    if (end_ - begin_ <= window_bytes && !is_at_end_) fill_buffer();
    return {buffer_.data() + begin_, end_ - begin_};
  }

  void skip(std::size_t byte_count) { begin_ += byte_count; }

  // Known only for a regular file.
  [[nodiscard]] std::optional<std::uint64_t> size() const { return size_; }

 private:
  void fill_buffer();

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::optional<std::uint64_t> size_;
  std::vector<char> buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  bool is_at_end_ = false;
};

}  // namespace atombench
