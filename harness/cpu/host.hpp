// Queries the operating system about the host.
#pragma once

#include <cstdint>
#include <string>

#include "core/device.hpp"

namespace atombench {

std::string get_host_name();
std::string get_os_name();
std::string get_cpu_name();

// The number of CPUs in the affinity mask, which a batch system may have restricted.
int get_usable_thread_count();
std::uint64_t get_last_level_cache_bytes();

// Physical memory, or the limit of this process's cgroup if that is lower.
std::uint64_t get_host_memory_bytes();

// The kernel's estimate of the memory that can be allocated without swapping.
std::uint64_t get_available_host_bytes();

// Whether Nsight Compute, Nsight Systems or a similar tool is injected into this process.
bool is_profiled();

Device describe_cpu();

}  // namespace atombench
