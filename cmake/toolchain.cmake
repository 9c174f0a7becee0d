# The compilers, the architectures and the compile flags.

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  message(FATAL_ERROR "${CMAKE_CXX_COMPILER} is GCC ${CMAKE_CXX_COMPILER_VERSION}; expected 13 or later. "
                      "`make build` fetches a compiler.")
endif()

if(NOT CMAKE_CUDA_ARCHITECTURES AND DEFINED ENV{CUDAARCHS})
  set(CMAKE_CUDA_ARCHITECTURES $ENV{CUDAARCHS} CACHE STRING "CUDA architectures")
endif()
set(requested_architectures "${CMAKE_CUDA_ARCHITECTURES}")
enable_language(CUDA)
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12.6)
  message(FATAL_ERROR "${CMAKE_CUDA_COMPILER} is CUDA ${CMAKE_CUDA_COMPILER_VERSION}; expected 12.6 or later. "
                      "`make build` fetches a toolkit.")
endif()
find_package(CUDAToolkit REQUIRED)
set(ATOMBENCH_TOOLKIT_ROOT ${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT} CACHE INTERNAL
    "For scripts/. The path of nvcc does not give it, since nvcc may be a wrapper outside the toolkit.")

# nvcc's host compiler may be an older GCC, whose library directories would shadow the linker's C++ runtime.
set(CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES "")
set(CMAKE_CUDA_RUNTIME_LIBRARY None)

if(NOT requested_architectures)
  include(${CMAKE_CURRENT_LIST_DIR}/architectures.cmake)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-arch OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[0-9]+" supported_architectures "${listing}")
  detect_gpu_architectures(gpu_architectures)
  select_architectures(CMAKE_CUDA_ARCHITECTURES "${gpu_architectures}" "${supported_architectures}")
  if(PROJECT_IS_TOP_LEVEL)
    # CMake has cached nvcc's default, which the next configuration would treat as the user's setting.
    unset(CMAKE_CUDA_ARCHITECTURES CACHE)
  endif()
endif()
message(STATUS "atombench: CUDA ${CMAKE_CUDA_COMPILER_VERSION}, architectures ${CMAKE_CUDA_ARCHITECTURES}")

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# GPUs before sm_75 require CUDA 12, whose newest standard is C++20.
set(CMAKE_CUDA_STANDARD 20)

# Bin edges round the product and the sum separately, so the host compiler must not fuse them.
add_compile_options(
  "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>:-Wall;-Wextra;-Wshadow;-Wno-missing-field-initializers;-ffp-contract=off>"
  "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr>")
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra,-Wno-missing-field-initializers,-ffp-contract=off>")
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options($<$<COMPILE_LANGUAGE:CUDA>:-Wno-deprecated-gpu-targets>)
endif()
