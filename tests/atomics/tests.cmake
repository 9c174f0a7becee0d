# Cubins for sass.cpp: representative kernels for each of four architectures that this nvcc supports.
execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-code OUTPUT_VARIABLE known_code)
set(sass_source ${CMAKE_CURRENT_LIST_DIR}/sass/representative.cu)
set(sass_dir ${PROJECT_BINARY_DIR}/tests/sass)
file(MAKE_DIRECTORY ${sass_dir})
if(CMAKE_CUDA_HOST_COMPILER)
  set(sass_host -ccbin ${CMAKE_CUDA_HOST_COMPILER})
endif()
foreach(code sm_75 sm_80 sm_90 sm_120)
  if(known_code MATCHES "${code}\n")
    set(cubin ${sass_dir}/${code}.cubin)
    add_custom_command(OUTPUT ${cubin} DEPENDS ${sass_source} DEPFILE ${cubin}.d VERBATIM
      COMMAND ${CMAKE_CUDA_COMPILER} ${sass_host} -std=c++20 --expt-relaxed-constexpr -I${PROJECT_SOURCE_DIR}
              -arch=${code} -cubin -MD -MF ${cubin}.d -o ${cubin} ${sass_source})
    target_sources(test_atomics PRIVATE ${cubin})
  endif()
endforeach()

find_program(ATOMBENCH_CUOBJDUMP cuobjdump HINTS ${CUDAToolkit_BIN_DIR})
set_property(SOURCE ${CMAKE_CURRENT_LIST_DIR}/sass.cpp PROPERTY COMPILE_DEFINITIONS
             CUOBJDUMP="${ATOMBENCH_CUOBJDUMP}" SASS_DIR="${sass_dir}"
             ATOMICS_LIBRARY="$<TARGET_FILE:atombench_atomics>")
