atombench_add_module(USES harness)

# CUPTI is loaded at run time, so the build needs only its header. Without it in the toolkit, NVIDIA's Python
# package of the same major version is used, which PyTorch installs.
set(cupti_soname libcupti.so.${CUDAToolkit_VERSION_MAJOR})
find_path(ATOMBENCH_CUPTI_INCLUDE_DIR cupti.h NO_DEFAULT_PATH
          PATHS ${CUDAToolkit_INCLUDE_DIRS} ${CUDAToolkit_LIBRARY_ROOT}/extras/CUPTI/include)
if(ATOMBENCH_CUPTI_INCLUDE_DIR)
  set(cupti_include_dir ${ATOMBENCH_CUPTI_INCLUDE_DIR})
  target_include_directories(atombench_overheads SYSTEM PUBLIC ${cupti_include_dir})
else()
  execute_process(COMMAND python3 -c "import sysconfig; print(sysconfig.get_path('platlib'))"
                  OUTPUT_VARIABLE site_packages OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  file(GLOB packaged_library ${site_packages}/nvidia/*/lib/${cupti_soname})
  list(TRANSFORM packaged_library REPLACE "/lib/[^/]*$" "/include" OUTPUT_VARIABLE packaged_include_dirs)
  find_path(cupti_include_dir cupti.h NO_DEFAULT_PATH NO_CACHE PATHS ${packaged_include_dirs})
  if(NOT cupti_include_dir)
    message(STATUS "atombench: cupti.h was not found, so `atombench overheads` will skip the CUPTI timer")
    return()
  endif()
  # The package's directory also contains CUDA runtime headers, which must not shadow the toolkit's.
  target_compile_options(atombench_overheads PUBLIC $<$<COMPILE_LANGUAGE:CXX>:-idirafter${cupti_include_dir}>)
endif()

# The program loads this path if the dynamic loader does not find the library.
set(cupti_library ${CUDA_cupti_LIBRARY})
find_library(cupti_library ${cupti_soname} NO_DEFAULT_PATH NO_CACHE
             PATHS ${cupti_include_dir}/../lib64 ${cupti_include_dir}/../lib ${CUDAToolkit_LIBRARY_DIR})
if(ATOMBENCH_PORTABLE OR NOT cupti_library)
  set(cupti_library ${cupti_soname})
endif()
target_compile_definitions(atombench_overheads PUBLIC ATOMBENCH_HAVE_CUPTI ATOMBENCH_CUPTI_LIBRARY="${cupti_library}")
