# The histogram and density library, which needs only the CUDA Toolkit.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cu *.cpp)
add_library(atombench_library STATIC ${sources})
target_include_directories(atombench_library PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                             PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_features(atombench_library INTERFACE cxx_std_17)
target_link_libraries(atombench_library PUBLIC CUDA::cudart_static)
set_target_properties(atombench_library PROPERTIES EXPORT_NAME atombench OUTPUT_NAME atombench
                                                   POSITION_INDEPENDENT_CODE ON)
add_library(atombench::atombench ALIAS atombench_library)

if(PROJECT_IS_TOP_LEVEL)
  atombench_restrict_includes(atombench_library library atombench cuda)
endif()
