#include "io/results/result_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <exception>
#include <memory>
#include <random>
#include <system_error>
#include <thread>

#include <unistd.h>

#include "core/containers.hpp"
#include "io/results/result_format.hpp"

namespace atombench {
namespace {

namespace fs = std::filesystem;

// Twice the size of a result of the full suite.
constexpr std::size_t min_free_bytes = std::size_t{2} << 20;

struct FileCloser {
  void operator()(std::FILE* stream) const { static_cast<void>(std::fclose(stream)); }
};
using Stream = std::unique_ptr<std::FILE, FileCloser>;

void check_call(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category());
}

// Runs `action`, and prefixes the message of any failure with `context`.
auto run_with_context(const std::string& context, const auto& action) {
  try {
    return action();
  } catch (const std::system_error& error) {
    throw std::runtime_error(fmt::format("{}: {}", context, error.code().message()));
  } catch (const FormatError& error) {
    throw std::runtime_error(fmt::format("{}: {}", context, error.what()));
  }
}

void check_size(std::size_t bytes) {
  if (bytes > max_result_bytes) {
    throw FormatError(fmt::format("the file exceeds the size limit of {} MiB", max_result_bytes >> 20));
  }
}

std::string read_text(const fs::path& file) {
  const Stream stream(std::fopen(file.string().c_str(), "rb"));
  check_call(stream != nullptr);
  std::string text;
  std::array<char, 1 << 16> block{};
  while (std::feof(stream.get()) == 0) {
    text.append(block.data(), std::fread(block.data(), 1, block.size(), stream.get()));
    check_call(std::ferror(stream.get()) == 0);
    check_size(text.size());
  }
  return text;
}

// A temporary file, created exclusively, that is removed unless it was renamed.
class PartFile {
 public:
  explicit PartFile(fs::path path)
      : path_(std::move(path)), stream_(std::fopen(path_.string().c_str(), "wbx")) {
    check_call(stream_ != nullptr);
  }
  PartFile(const PartFile&) = delete;
  PartFile& operator=(const PartFile&) = delete;
  ~PartFile() {
    stream_.reset();
    std::error_code ignored;
    fs::remove(path_, ignored);
  }

  // NFS may report a full disk only when the file is synchronized or closed.
  void write_and_close(std::string_view text) {
    check_call(std::fwrite(text.data(), 1, text.size(), stream_.get()) == text.size());
    check_call(std::fflush(stream_.get()) == 0);
    check_call(fsync(fileno(stream_.get())) == 0);
    check_call(std::fclose(stream_.release()) == 0);
  }

  void rename_to(const fs::path& target) const { fs::rename(path_, target); }

 private:
  fs::path path_;
  Stream stream_;
};

// "nvidia-h200-20270104t185606z-5f0c1a9e37b2". The random part avoids collisions between hosts.
std::string make_unique_stem(const Result& result) {
  std::string date = result.date.value_or("");
  std::erase_if(date, [](char character) { return character == '-' || character == ':'; });
  std::random_device random;
  std::string stem;
  for (const unsigned char character :
       fmt::format("{:.48} {:.16} {:06x}{:06x}", result.device.name, date, random() >> 8, random() >> 8)) {
    if (std::isalnum(character) != 0) {
      stem += static_cast<char>(std::tolower(character));
    } else if (!stem.empty() && stem.back() != '-') {
      stem += '-';
    }
  }
  return stem;
}

std::vector<fs::path> list_json_files(const fs::path& directory) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::directory_iterator(directory)) {
    // Opening a FIFO would block. A dangling link is kept, so that it is reported.
    if (entry.exists() && !entry.is_regular_file()) continue;
    if (entry.path().extension() == ".json" && !entry.path().filename().string().starts_with('.')) {
      files.push_back(entry.path());
    }
  }
  if (files.empty()) throw FormatError("the directory holds no result files (*.json)");
  std::ranges::sort(files);
  return files;
}

}  // namespace

Result read_result(const fs::path& file) {
  return run_with_context(file.string(), [&] { return parse_result(read_text(file)); });
}

std::vector<fs::path> list_result_files(const fs::path& path) {
  return run_with_context(path.string(),
                          [&] { return fs::is_directory(path) ? list_json_files(path) : std::vector{path}; });
}

std::vector<Result> read_results(std::span<const fs::path> paths) {
  std::vector<fs::path> files;
  for (const fs::path& path : paths) append_range(files, list_result_files(path));

  std::vector<Result> results(files.size());
  std::vector<std::exception_ptr> failures(files.size());
  std::atomic<std::size_t> next_index = 0;
  const auto read_remaining_files = [&] {
    for (std::size_t i = next_index++; i < files.size(); i = next_index++) {
      try {
        results[i] = read_result(files[i]);
      } catch (...) {
        failures[i] = std::current_exception();
      }
    }
  };
  constexpr std::size_t max_threads = 8;
  const auto thread_count =
      std::min<std::size_t>({std::thread::hardware_concurrency(), files.size(), max_threads});
  std::vector<std::jthread> readers;
  while (readers.size() + 1 < thread_count) readers.emplace_back(read_remaining_files);
  read_remaining_files();
  readers.clear();
  for (const auto& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
  return results;
}

void check_writable(const fs::path& directory) {
  run_with_context(fmt::format("cannot write results to {}", directory.string()), [&] {
    fs::create_directories(directory);
    PartFile(directory / (make_unique_stem({}) + ".part")).write_and_close(std::string(min_free_bytes, ' '));
  });
}

fs::path write_result(const Result& result, const fs::path& directory) {
  return run_with_context(fmt::format("cannot write a result file to {}", directory.string()), [&] {
    const std::string text = serialize_result(result);
    check_size(text.size());
    fs::create_directories(directory);
    // Only the holder of NAME.part may create NAME.json, so nothing appears between the check and the rename.
    for (;;) {
      const std::string stem = make_unique_stem(result);
      PartFile part(directory / (stem + ".part"));
      fs::path file = directory / (stem + ".json");
      if (fs::exists(file)) continue;
      part.write_and_close(text);
      part.rename_to(file);
      return file;
    }
  });
}

}  // namespace atombench
