#include "io/results/result_file.hpp"

#include <sys/resource.h>
#include <sys/stat.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <csignal>
#include <thread>

#include "io/results/result_format.hpp"
#include "tests/support/results.hpp"
#include "tests/support/temporary_directory.hpp"

using namespace atombench;
using Catch::Matchers::ContainsSubstring;
namespace fs = std::filesystem;

namespace {

// While an instance exists, writes fail as on a full disk.
class FullDisk {
 public:
  FullDisk() : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &limit_);
    const rlimit small{.rlim_cur = 100, .rlim_max = limit_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
  }
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;
  ~FullDisk() {
    setrlimit(RLIMIT_FSIZE, &limit_);
    static_cast<void>(std::signal(SIGXFSZ, handler_));
  }

 private:
  void (*handler_)(int);
  rlimit limit_{};
};

void run_with_full_disk(const auto& action) {
  const FullDisk full;
  action();
}

}  // namespace

TEST_CASE("concurrent writers of one result create distinct files") {
  const testing::TemporaryDirectory directory;
  const std::vector paths{directory.path() / "new" / "results"};
  const Result result = fixtures::make_gpu_result();
  std::vector<std::jthread> writers(16);
  for (auto& writer : writers) writer = std::jthread([&] { write_result(result, paths[0]); });
  writers.clear();
  CHECK(std::distance(fs::directory_iterator(paths[0]), {}) == 16);
  const std::vector<Result> read = read_results(paths);
  REQUIRE(read.size() == 16);
  CHECK(serialize_result(read.back()) == serialize_result(result));
}

TEST_CASE("the device name is sanitized in the file name") {
  const testing::TemporaryDirectory directory;
  const fs::path file = write_result(fixtures::make_gpu_result("../A/<b> \"é\""), directory.path());
  CHECK(file.parent_path() == directory.path());
  CHECK_THAT(file.filename().string(), Catch::Matchers::Matches("a-b-20260102t030405z-[0-9a-f]{12}\\.json"));
  CHECK(read_result(file).device.name == "../A/<b> \"é\"");
}

TEST_CASE("a full disk is detected before the run, and leaves no partial file") {
  const testing::TemporaryDirectory directory;
  CHECK_THROWS_WITH(run_with_full_disk([&] { check_writable(directory.path()); }),
                    ContainsSubstring("cannot write results to " + directory.path().string()));
  CHECK_THROWS_WITH(run_with_full_disk([&] { write_result(fixtures::make_gpu_result(), directory.path()); }),
                    ContainsSubstring("too large"));
  check_writable(directory.path());
  CHECK(fs::is_empty(directory.path()));
  CHECK_THROWS_WITH(check_writable(directory.write("file", "") / "below"),
                    ContainsSubstring("Not a directory"));
}

TEST_CASE("a FIFO is skipped in a directory, and read if it is named") {
  const testing::TemporaryDirectory directory;
  const fs::path file = write_result(fixtures::make_gpu_result(), directory.path());
  const fs::path fifo = directory.path() / "fifo.json";
  REQUIRE(mkfifo(fifo.c_str(), S_IRUSR | S_IWUSR) == 0);
  fs::create_directory(directory.path() / "directory.json");
  REQUIRE(list_result_files(directory.path()) == std::vector{file});
  const std::jthread writer([&] { std::ofstream(fifo) << testing::read_file(file); });
  CHECK(read_results({&fifo, 1}) == std::vector{read_result(file)});
}

TEST_CASE("a read error names the file") {
  const testing::TemporaryDirectory directory;
  const std::vector paths{directory.path()};
  CHECK_THROWS_WITH(read_result(directory.path() / "none.json"),
                    ContainsSubstring("none.json: No such file"));
  static_cast<void>(directory.write("notes.txt", "not a result"));
  static_cast<void>(directory.write("._fork.json", "not a result"));
  CHECK_THROWS_WITH(read_results(paths), ContainsSubstring("holds no result files"));
  write_result(fixtures::make_gpu_result(), directory.path());
  CHECK(read_results(paths).size() == 1);
  const fs::path bad = directory.write("bad.json", R"({"format":1,"origin":7})");
  CHECK_THROWS_WITH(read_results(paths), bad.string() + ": origin: expected a string, but got 7");
  fs::resize_file(bad, max_result_bytes + 1);
  CHECK_THROWS_WITH(read_result(bad),
                    ContainsSubstring("bad.json: the file exceeds the size limit of 32 MiB"));
}
