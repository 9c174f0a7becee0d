# Defines how a top-level directory becomes a static library.

set(generated_dir ${PROJECT_BINARY_DIR}/generated)
# By default a target's custom commands, and so its objects, wait for every library that it links.
set(CMAKE_ADD_CUSTOM_COMMAND_DEPENDS_EXPLICIT_ONLY ON)

# The benchmark directories, from the registry that the C++ code uses.
set(benchmark_registry ${PROJECT_SOURCE_DIR}/core/benchmarks.hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${benchmark_registry})
file(READ ${benchmark_registry} registry_text)
string(REGEX MATCHALL "\n +BENCHMARK\\([a-z_0-9]+" atombench_benchmarks "${registry_text}")
list(TRANSFORM atombench_benchmarks REPLACE ".*\\(" "")

# Usage: atombench_add_module([USES DIRECTORY...] [LINKS TARGET...])
# Builds the current directory's sources as atombench_DIRECTORY. The build fails if a source includes a header
# of a directory that USES does not reach.
function(atombench_add_module)
  cmake_parse_arguments(PARSE_ARGV 0 module "" "" "USES;LINKS")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  set(target atombench_${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.cu)
  list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
  add_library(${target} STATIC ${sources})
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})

  set(allowed ${name})
  foreach(dependency IN LISTS module_USES)
    target_link_libraries(${target} PUBLIC atombench_${dependency})
    get_target_property(inherited atombench_${dependency} ATOMBENCH_ALLOWED_INCLUDES)
    list(APPEND allowed ${inherited})
  endforeach()
  target_link_libraries(${target} PUBLIC ${module_LINKS})
  if(CUDA::cudart_static IN_LIST module_LINKS)
    list(APPEND allowed cuda)
  endif()
  atombench_restrict_includes(${target} ${allowed})
  # Lets a module compile in parallel with the modules that it links.
  set_target_properties(${target} PROPERTIES OPTIMIZE_DEPENDENCIES ON)
endfunction()

# Usage: atombench_restrict_includes(TARGET DIRECTORY...)
function(atombench_restrict_includes target)
  set(allowed ${ARGN})
  list(REMOVE_DUPLICATES allowed)
  set_target_properties(${target} PROPERTIES ATOMBENCH_ALLOWED_INCLUDES "${allowed}")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.cpp *.cu *.hpp *.cuh)
  add_custom_command(OUTPUT includes.stamp DEPENDS ${files} VERBATIM
    COMMAND ${CMAKE_COMMAND} "-Ddirectory=${CMAKE_CURRENT_SOURCE_DIR}" "-Dallowed=${allowed}"
            -P ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake
    COMMAND ${CMAKE_COMMAND} -E touch includes.stamp
    COMMENT "Checking the includes of ${target}")
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/includes.stamp)
endfunction()
