# Run as a script at every build: writes cli/build_info.hpp.
cmake_minimum_required(VERSION 4.4)

set(commit unknown)
if(EXISTS ${source}/.git)
  execute_process(COMMAND git -C ${source} --no-optional-locks describe --always --dirty --abbrev=12 --exclude=*
                  OUTPUT_VARIABLE git_commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(git_commit)
    set(commit ${git_commit})
  endif()
elseif(EXISTS ${source}/cmake/source_commit.txt)
  # Written into the source bundle by scripts/dist.sh.
  file(STRINGS ${source}/cmake/source_commit.txt commit)
endif()

if(architectures STREQUAL "native")
  set(architectures "${native}")
endif()
list(TRANSFORM architectures REPLACE "^([0-9]+[a-z]?)$" "sm_\\1 compute_\\1")
list(TRANSFORM architectures REPLACE "^(.+)-real$" "sm_\\1")
list(TRANSFORM architectures REPLACE "^(.+)-virtual$" "compute_\\1")
list(JOIN architectures " " architectures)

file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
// Written by cmake/build_info.cmake.
#pragma once

#include <string_view>

namespace atombench::build_info {

inline constexpr std::string_view version = "@version@";
inline constexpr std::string_view commit = "@commit@";
inline constexpr std::string_view architectures = "@architectures@";  // sm_N: machine code; compute_N: PTX
inline constexpr std::string_view compiler = "@compiler@";

}  // namespace atombench::build_info
]])
