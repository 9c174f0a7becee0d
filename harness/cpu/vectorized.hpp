#pragma once

// Compiles a CPU loop for several vector widths; the loader selects the widest that the CPU supports.
#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__)
#define ATOMBENCH_VECTORIZED __attribute__((target_clones("default", "arch=x86-64-v3", "arch=x86-64-v4")))
#else
#define ATOMBENCH_VECTORIZED
#endif
