// Prints "driver VERSION" (12040 for CUDA 12.4), then "gpu ARCHITECTURE" (86 for sm_86) for each GPU. Prints
// nothing without a driver. Calls libcuda directly, because nvidia-smi is not on PATH under WSL over ssh or
// on some Jetsons.
#include <dlfcn.h>

#include <cstdlib>
#include <iostream>

namespace {

// Values of CUdevice_attribute. This program is compiled before a toolkit is selected, so it cannot include
// cuda.h.
constexpr int compute_capability_major = 75;
constexpr int compute_capability_minor = 76;

// Returns whether the driver has the function and the call returned CUDA_SUCCESS.
template <typename... Arguments>
bool call_driver(const char* name, Arguments... arguments) {
  static void* const library = dlopen("libcuda.so.1", RTLD_NOW);
  void* const function = library == nullptr ? nullptr : dlsym(library, name);
  return function != nullptr && reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) == 0;
}

}  // namespace

int main() {
  // The build must also run on the GPUs that the current shell hides.
  unsetenv("CUDA_VISIBLE_DEVICES");

  int version = 0;
  if (!call_driver("cuDriverGetVersion", &version) || version == 0) return 0;
  std::cout << "driver " << version << '\n';

  int device_count = 0;
  if (!call_driver("cuInit", 0U) || !call_driver("cuDeviceGetCount", &device_count)) return 0;
  for (int ordinal = 0; ordinal < device_count; ++ordinal) {
    int device = 0;
    int major = 0;
    int minor = 0;
    if (call_driver("cuDeviceGet", &device, ordinal) &&
        call_driver("cuDeviceGetAttribute", &major, compute_capability_major, device) &&
        call_driver("cuDeviceGetAttribute", &minor, compute_capability_minor, device)) {
      std::cout << "gpu " << major << minor << '\n';
    }
  }
}
