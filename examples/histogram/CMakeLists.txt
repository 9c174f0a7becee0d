# With an installed atombench:  cmake -B build -DCMAKE_PREFIX_PATH=PREFIX
# Or with its repository:       cmake -B build -DATOMBENCH_GIT=URL [-DATOMBENCH_TAG=COMMIT]
cmake_minimum_required(VERSION 4.4)
project(histogram_example LANGUAGES CXX)

if(ATOMBENCH_GIT)
  set(ATOMBENCH_TAG main CACHE STRING "A tag, branch or commit of atombench")
  include(FetchContent)
  FetchContent_Declare(atombench GIT_REPOSITORY ${ATOMBENCH_GIT} GIT_TAG ${ATOMBENCH_TAG})
  FetchContent_MakeAvailable(atombench)
else()
  find_package(atombench 0.1 REQUIRED)
endif()

add_executable(histogram_example main.cpp)
target_link_libraries(histogram_example PRIVATE atombench::atombench)
