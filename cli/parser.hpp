// Parses command lines and formats help text, with cxxopts.
#pragma once

#include <span>
#include <string>

#include "cli/command.hpp"

namespace atombench {

// `argv` starts with the command's name. Throws UsageError.
Arguments parse_arguments(const Command& command, std::span<const char* const> argv);

std::string format_help(const Command& command);

}  // namespace atombench
