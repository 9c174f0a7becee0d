// Reading and writing result files. Failures throw std::runtime_error, naming the file and the cause.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "core/result.hpp"

namespace atombench {

Result read_result(const std::filesystem::path& file);

// A directory's regular *.json files in name order, or else the path itself.
std::vector<std::filesystem::path> list_result_files(const std::filesystem::path& path);

// The list_result_files of each path, in order.
std::vector<Result> read_results(std::span<const std::filesystem::path> paths);

// Creates the directory, and throws unless it has space for a result file.
void check_writable(const std::filesystem::path& directory);

// Writes a file atomically under a unique name, and returns its path.
std::filesystem::path write_result(const Result& result, const std::filesystem::path& directory);

}  // namespace atombench
