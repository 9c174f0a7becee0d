# Tests of the set-up scripts and of the architecture selection, against a mock driver.

set(mock_driver_dir ${CMAKE_CURRENT_BINARY_DIR}/mock_driver)
add_library(mock_query_driver SHARED mock/driver.cpp)
target_link_libraries(mock_query_driver PRIVATE CUDA::toolkit)
set_target_properties(mock_query_driver PROPERTIES PREFIX "" OUTPUT_NAME libcuda SUFFIX .so.1
                                                   LIBRARY_OUTPUT_DIRECTORY ${mock_driver_dir})

add_test(NAME "the default architectures match the GPUs"
         COMMAND ${CMAKE_COMMAND} --fresh -S ${CMAKE_CURRENT_SOURCE_DIR}/architectures -B architectures
                 -G ${CMAKE_GENERATOR} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER})
set_tests_properties("the default architectures match the GPUs" PROPERTIES
                     ENVIRONMENT_MODIFICATION LD_LIBRARY_PATH=path_list_prepend:${mock_driver_dir})

add_executable(device_query ${PROJECT_SOURCE_DIR}/cmake/device_query.cpp)
target_link_libraries(device_query PRIVATE ${CMAKE_DL_LIBS})

find_program(ATOMBENCH_PYTHON python3)
add_test(NAME "the set-up script selects the toolchain"
         COMMAND ${ATOMBENCH_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_setup.py)
set_tests_properties("the set-up script selects the toolchain" PROPERTIES
                     DISABLED $<NOT:$<BOOL:${ATOMBENCH_PYTHON}>>
                     ENVIRONMENT "DEVICE_QUERY=$<TARGET_FILE:device_query>;MOCK_DRIVER_DIRECTORY=${mock_driver_dir}")
