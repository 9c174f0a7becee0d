// Data goes to standard output, and everything else to standard error.
#pragma once

#include <cstddef>
#include <string_view>

namespace atombench {

// Throws if the write fails.
void write_output(std::string_view data);

// Writes one line, prefixed with the program's name.
void log_message(std::string_view message);

// On a terminal, the next line or message replaces it.
void show_progress(std::size_t index, std::size_t count, std::string_view description);
void end_progress();

}  // namespace atombench
