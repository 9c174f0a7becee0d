# Selects the default value of CMAKE_CUDA_ARCHITECTURES.

# Sets `output` to the architectures of this machine's GPUs, such as "75;86".
function(detect_gpu_architectures output)
  set(report "")
  if(NOT CMAKE_CROSSCOMPILING)
    try_run(exit_status compiled SOURCES ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/device_query.cpp NO_CACHE
            LINK_LIBRARIES ${CMAKE_DL_LIBS} RUN_OUTPUT_STDOUT_VARIABLE report)
  endif()
  string(REGEX MATCHALL "gpu [0-9]+" gpus "${report}")
  list(TRANSFORM gpus REPLACE "gpu " "")
  set(${output} "${gpus}" PARENT_SCOPE)
endfunction()

# Sets `output` to the architectures for the GPUs in `gpus`, given those in `supported` that the toolkit compiles.
function(select_architectures output gpus supported)
  list(FILTER supported EXCLUDE REGEX "^[1-5].$")
  list(SORT supported COMPARE NATURAL)
  list(GET supported 0 oldest)

  # The kernels use new instructions from sm_80 and from sm_90. The driver compiles the newest PTX not above the GPU.
  set(selected ${oldest}-virtual 80-virtual 90)
  if(gpus)
    set(selected "")
  endif()
  foreach(gpu IN LISTS gpus)
    set(nearest "")
    foreach(architecture IN LISTS supported)
      if(architecture LESS_EQUAL gpu)
        set(nearest ${architecture})
      endif()
    endforeach()
    if(NOT nearest)
      message(FATAL_ERROR "This machine has an sm_${gpu} GPU, but this toolkit builds atombench for sm_${oldest} and "
                          "newer. For sm_60 and newer, `make build` fetches a suitable toolkit. To exclude the GPU, "
                          "set ARCH or CMAKE_CUDA_ARCHITECTURES.")
    elseif(nearest EQUAL gpu)
      list(APPEND selected ${gpu}-real)
    else()
      message(WARNING "This toolkit does not support sm_${gpu}, so that GPU runs compute_${nearest} PTX. "
                      "Build with a newer toolkit before you publish its results.")
      list(APPEND selected ${nearest}-virtual)
    endif()
  endforeach()
  list(REMOVE_DUPLICATES selected)
  set(${output} "${selected}" PARENT_SCOPE)
endfunction()
