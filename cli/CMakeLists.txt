# The program.
atombench_add_module(USES ${atombench_benchmarks} io report LINKS cxxopts::cxxopts)

# The header is rewritten only when its text changes, as after a commit.
add_custom_target(atombench_write_build_info
  COMMAND ${CMAKE_COMMAND} -Dsource=${PROJECT_SOURCE_DIR} -Doutput=${generated_dir}/cli/build_info.hpp
          -Dversion=${PROJECT_VERSION} "-Darchitectures=${CMAKE_CUDA_ARCHITECTURES}"
          "-Dnative=${CMAKE_CUDA_ARCHITECTURES_NATIVE}"
          "-Dcompiler=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
          -P ${PROJECT_SOURCE_DIR}/cmake/build_info.cmake
  BYPRODUCTS ${generated_dir}/cli/build_info.hpp
  COMMENT "Updating build_info.hpp" VERBATIM)
target_include_directories(atombench_cli PUBLIC ${generated_dir})
add_dependencies(atombench_cli atombench_write_build_info)

add_executable(atombench main.cpp)
target_link_libraries(atombench PRIVATE atombench_cli)
set_target_properties(atombench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The program is copied to cluster nodes, whose C++ runtime may be older than the compiler's.
include(CheckLinkerFlag)
check_linker_flag(CXX "-static-libstdc++;-static-libgcc" ATOMBENCH_HAVE_STATIC_RUNTIME)
if(ATOMBENCH_HAVE_STATIC_RUNTIME)
  target_link_options(atombench PRIVATE -static-libstdc++ -static-libgcc)
endif()

# The program finds the stored results relative to its own path.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/atombench)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/results ${PROJECT_BINARY_DIR}/share/atombench/results SYMBOLIC)
