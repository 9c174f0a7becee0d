# One Catch2 program per module. Tests run from the repository root.

include(Catch)
# The code under test keeps its optimization level. Assertions are slow to compile at -O3, and gain nothing.
add_compile_options($<$<AND:$<CONFIG:Release>,$<COMPILE_LANGUAGE:CXX>>:-Og>)
# Test code compiles faster at -O1. The modules under test keep their optimization level.
add_compile_options($<$<AND:$<CONFIG:Release>,$<COMPILE_LANGUAGE:CXX>>:-O1>)

foreach(module library core normalize compare io report harness ${atombench_benchmarks} cli)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${module}/*.cpp ${module}/*.cu)
  list(FILTER sources EXCLUDE REGEX "/tests/${module}/(mock|sass)/")
  if(sources)
    add_executable(test_${module} ${sources})
    target_link_libraries(test_${module} PRIVATE atombench_${module} nlohmann_json::nlohmann_json
                                                 Catch2::Catch2WithMain)
    catch_discover_tests(test_${module} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTIES SKIP_RETURN_CODE 4)
    # Additional dependencies of this module's tests.
    include(${module}/tests.cmake OPTIONAL)
  endif()
endforeach()

add_subdirectory(scripts)
