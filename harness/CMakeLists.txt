# The run loop, timers, input generation and hardware ceilings.
atombench_add_module(USES normalize LINKS CUDA::cudart_static atombench_nvtx Threads::Threads ${CMAKE_DL_LIBS})
