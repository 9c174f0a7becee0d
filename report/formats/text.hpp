// Makes untrusted text safe to print, and fits it into a width.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace atombench {

// Valid UTF-8, with U+FFFD for each invalid sequence, a space for each control character, and an escape such
// as
// "\\u202E" for each bidirectional control character.
std::string make_printable(std::string_view text);

// These take valid UTF-8.
std::vector<std::string_view> split_characters(std::string_view text);
std::size_t count_characters(std::string_view text);

// Printable text of at most `max_length` characters. Removes the middle, since names tend to differ at their
// ends.
std::string clip_text(std::string_view text, std::size_t max_length);

// Printable lines of at most `max_length` characters, each with its newline.
std::string wrap_text(std::string_view text, std::size_t max_length);

}  // namespace atombench
