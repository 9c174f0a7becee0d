target_link_libraries(test_report PRIVATE atombench_io)
# The benchmarks' table declarations, without their CUDA code.
foreach(benchmark atomics histogram density overheads)
  target_sources(test_report PRIVATE ${PROJECT_SOURCE_DIR}/${benchmark}/tables.cpp)
endforeach()
