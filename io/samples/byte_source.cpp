#include "io/samples/byte_source.hpp"

#include <cerrno>
#include <cstring>
#include <system_error>

namespace atombench {

ByteSource::ByteSource(const std::filesystem::path& path)
    : file_(nullptr, &std::fclose), buffer_(8 * window_bytes + 1) {
  if (path == "-") return;
  file_.reset(std::fopen(path.string().c_str(), "rb"));
  if (!file_) throw std::system_error(errno, std::generic_category(), "cannot open the file");
  if (is_regular_file(path)) size_ = file_size(path);
}

void ByteSource::fill_buffer() {
  std::FILE* file = file_ ? file_.get() : stdin;
  end_ -= begin_;
  std::memmove(buffer_.data(), buffer_.data() + begin_, end_);
  begin_ = 0;
  end_ += std::fread(buffer_.data() + end_, 1, buffer_.size() - 1 - end_, file);
  if (std::ferror(file)) throw std::system_error(errno, std::generic_category(), "cannot read the file");
  is_at_end_ = std::feof(file);
  buffer_[end_] = '\0';
}

}  // namespace atombench
