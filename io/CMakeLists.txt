# Result files and users' sample files.
atombench_add_module(USES core LINKS nlohmann_json::nlohmann_json FastFloat::fast_float Threads::Threads)

# `cmake --build build --target update_schema` rewrites docs/result.schema.json.
add_executable(print_schema EXCLUDE_FROM_ALL schema/main.cpp)
target_link_libraries(print_schema PRIVATE atombench_io)
add_custom_target(update_schema COMMAND print_schema > ${PROJECT_SOURCE_DIR}/docs/result.schema.json)
