#include "cli/stored_results.hpp"

#include "io/results/result_file.hpp"

namespace atombench {
namespace {

std::filesystem::path get_executable_path() { return std::filesystem::read_symlink("/proc/self/exe"); }

}  // namespace

std::filesystem::path get_stored_results_directory() {
  const auto executable_directory = get_executable_path().parent_path();
  auto installed = executable_directory.parent_path() / "share/atombench/results";
  // In order: a build tree, an installation, and build/ in a copy of the repository.
  for (const auto& candidate : {executable_directory / "share/atombench/results", installed,
                                executable_directory.parent_path() / "results"}) {
    std::error_code ignored_error;
    if (is_directory(candidate, ignored_error)) return candidate;
  }
  return installed;
}

std::vector<Result> read_stored_results() {
  const std::filesystem::path directory = get_stored_results_directory();
  return is_directory(directory) ? read_results({&directory, 1}) : std::vector<Result>{};
}

}  // namespace atombench
