# Run as a script: fails if a source under `directory` includes a header of a directory outside `allowed`.
# The CUDA Toolkit's headers count as the directory "cuda".
cmake_minimum_required(VERSION 4.4)

file(GLOB_RECURSE files ${directory}/*.cpp ${directory}/*.cu ${directory}/*.hpp ${directory}/*.cuh)
foreach(file IN LISTS files)
  file(STRINGS ${file} includes REGEX "^#include (\"|<cuda)")
  foreach(include IN LISTS includes)
    string(REGEX MATCH "[\"<](cuda|[^/\"]*)" match "${include}")
    if(NOT CMAKE_MATCH_1 IN_LIST allowed)
      message(SEND_ERROR "${file}: ${include} uses ${CMAKE_MATCH_1}; expected one of: ${allowed}")
    endif()
  endforeach()
endforeach()
