# The third-party libraries. Each is an installed package, or else its upstream release archive.

include(FetchContent)
set(ATOMBENCH_DEPS_DIR ${PROJECT_SOURCE_DIR}/.deps CACHE PATH "The directory of fetched dependencies")
set(ATOMBENCH_ARCHIVES "" CACHE PATH "A directory of release archives, NAME-VERSION.tar.gz, for an offline build")

# Sets pinned_NAME_version, pinned_NAME_sha256 and, for each kind, the list pinned_KIND_names.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/dependencies.txt)
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/dependencies.txt rows REGEX "^[a-z]")
foreach(row IN LISTS rows)
  string(REPLACE " " ";" row "${row}")
  list(POP_FRONT row kind name)
  list(POP_FRONT row pinned_${name}_version pinned_${name}_sha256)
  list(APPEND pinned_${kind}_names ${name})
endforeach()

# Usage: declare_dependency(PACKAGE MIN_VERSION NAME URL_PREFIX [ADDITIONAL_HINT...])
function(declare_dependency package min_version name url_prefix)
  set(release ${name}-${pinned_${name}_version})
  set(url ${url_prefix}${pinned_${name}_version}.tar.gz)
  if(ATOMBENCH_ARCHIVES AND EXISTS ${ATOMBENCH_ARCHIVES}/${release}.tar.gz)
    set(url ${ATOMBENCH_ARCHIVES}/${release}.tar.gz)
  endif()
  FetchContent_Declare(${package} URL ${url} URL_HASH SHA256=${pinned_${name}_sha256}
                       DOWNLOAD_DIR ${ATOMBENCH_DEPS_DIR}/${release}-source EXCLUDE_FROM_ALL SYSTEM
                       FIND_PACKAGE_ARGS ${min_version} CONFIG HINTS ${ARGN} ${ATOMBENCH_DEPS_DIR}/${release})
endfunction()

find_package(Threads REQUIRED)
declare_dependency(fmt 11 fmt https://github.com/fmtlib/fmt/archive/refs/tags/)
declare_dependency(cxxopts 3.2 cxxopts https://github.com/jarro2783/cxxopts/archive/refs/tags/v)
declare_dependency(nlohmann_json 3.12 nlohmann_json https://github.com/nlohmann/json/archive/refs/tags/v)
declare_dependency(FastFloat 8 fast_float https://github.com/fastfloat/fast_float/archive/refs/tags/v)
FetchContent_MakeAvailable(fmt cxxopts nlohmann_json FastFloat)

if(BUILD_TESTING)
  declare_dependency(Catch2 3.5 catch2 https://github.com/catchorg/Catch2/archive/refs/tags/v
                     ${ATOMBENCH_DEPS_DIR}/catch2-static-${CMAKE_SYSTEM_PROCESSOR})
  FetchContent_MakeAvailable(Catch2)
  if(catch2_SOURCE_DIR)
    list(APPEND CMAKE_MODULE_PATH ${catch2_SOURCE_DIR}/extras)
  endif()
endif()

# NVTX is header-only, and an optional package of the CUDA Toolkit.
file(GLOB fetched_nvtx_dirs ${ATOMBENCH_DEPS_DIR}/nvtx/targets/*/include)
find_path(nvtx_include_dir nvtx3/nvtx3.hpp HINTS ${CUDAToolkit_INCLUDE_DIRS} ${fetched_nvtx_dirs} NO_CACHE)
if(NOT nvtx_include_dir)
  message(FATAL_ERROR "nvtx3/nvtx3.hpp is not in ${CUDAToolkit_INCLUDE_DIRS}. "
                      "Install the toolkit's NVTX package, or run `make build`, which fetches the header.")
endif()
add_library(atombench_nvtx INTERFACE)
cmake_path(SET nvtx_include_dir NORMALIZE ${nvtx_include_dir})
if(NOT nvtx_include_dir IN_LIST CUDAToolkit_INCLUDE_DIRS)
  target_include_directories(atombench_nvtx SYSTEM INTERFACE ${nvtx_include_dir})
endif()
