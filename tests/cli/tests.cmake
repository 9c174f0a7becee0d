# The end-to-end tests run the program, the example and a broken driver, and find each from their own path.

add_library(mock_driver SHARED ${CMAKE_CURRENT_LIST_DIR}/mock/driver.cpp)
set_target_properties(mock_driver PROPERTIES PREFIX "" OUTPUT_NAME libcuda SUFFIX .so.1
                                             LIBRARY_OUTPUT_DIRECTORY mock_driver)

add_executable(histogram_example ${PROJECT_SOURCE_DIR}/examples/histogram/main.cpp)
target_link_libraries(histogram_example PRIVATE atombench::atombench)

add_dependencies(test_cli atombench mock_driver histogram_example)
