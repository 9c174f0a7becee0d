#include "harness/cpu/host.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <thread>

#include <sched.h>
#include <sys/utsname.h>
#include <unistd.h>

namespace atombench {
namespace {

// The default if sysconf reports no L3: the size of a desktop CPU's.
constexpr std::uint64_t assumed_cache_bytes = 32U << 20;

// The remainder of the first line of `file` that starts with `prefix`.
std::optional<std::string> read_field(const char* file, std::string_view prefix) {
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) {
    if (line.starts_with(prefix)) return line.substr(prefix.size());
  }
  return {};
}

utsname get_kernel_names() {
  utsname names{};
  uname(&names);
  return names;
}

}  // namespace

std::string get_host_name() { return get_kernel_names().nodename; }

std::string get_os_name() {
  const utsname names = get_kernel_names();
  return std::string(names.sysname) + " " + names.release + " " + names.machine;
}

std::string get_cpu_name() {
  return read_field("/proc/cpuinfo", "model name\t: ")
      .value_or(std::string(get_kernel_names().machine) + " CPU");
}

int get_usable_thread_count() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

std::uint64_t get_last_level_cache_bytes() {
  const long bytes = sysconf(_SC_LEVEL3_CACHE_SIZE);
  return bytes > 0 ? static_cast<std::uint64_t>(bytes) : assumed_cache_bytes;
}

std::uint64_t get_host_memory_bytes() {
  auto bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  // Slurm and container runtimes set memory.max on the process's cgroup or on one of its ancestors.
  std::filesystem::path group = "/sys/fs/cgroup";
  for (const auto& component :
       std::filesystem::path("./" + read_field("/proc/self/cgroup", "0::").value_or(""))) {
    group /= component;
    if (std::uint64_t limit = 0; std::ifstream(group / "memory.max") >> limit) bytes = std::min(bytes, limit);
  }
  return bytes;
}

std::uint64_t get_available_host_bytes() {
  return std::stoull(read_field("/proc/meminfo", "MemAvailable:").value()) * 1024;
}

bool is_profiled() {
  return std::getenv("CUDA_INJECTION64_PATH") != nullptr ||
         std::getenv("NV_COMPUTE_PROFILER_PERFWORKS_DIR") != nullptr;
}

Device describe_cpu() {
  return {.kind = DeviceKind::cpu,
          .name = get_cpu_name(),
          .threads = get_usable_thread_count(),
          .memory_bytes = get_host_memory_bytes()};
}

}  // namespace atombench
