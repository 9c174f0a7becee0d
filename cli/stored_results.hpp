// The results that ship with the program.
#pragma once

#include <filesystem>
#include <vector>

#include "core/result.hpp"

namespace atombench {

// Relative to the executable. The directory does not exist if the executable was copied alone.
std::filesystem::path get_stored_results_directory();

// Empty if the directory does not exist.
std::vector<Result> read_stored_results();

}  // namespace atombench
