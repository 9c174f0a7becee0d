// A libcuda for cmake/device_query.cpp. MOCK_DRIVER_VERSION is its version, such as 12040, and MOCK_GPUS
// lists the architectures of its devices, such as "61 86".
#include <cuda.h>

#include <cstdlib>
#include <iterator>
#include <sstream>
#include <vector>

namespace {

std::vector<int> read_integers(const char* variable) {
  const char* const text = std::getenv(variable);
  std::istringstream stream(text == nullptr ? "" : text);
  return {std::istream_iterator<int>(stream), std::istream_iterator<int>()};
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the driver API's names.
extern "C" {

CUresult cuDriverGetVersion(int* driverVersion) {
  *driverVersion = read_integers("MOCK_DRIVER_VERSION").at(0);
  return CUDA_SUCCESS;
}

// Any value of CUDA_VISIBLE_DEVICES hides every device.
CUresult cuInit(unsigned) {
  const bool hidden = std::getenv("CUDA_VISIBLE_DEVICES") != nullptr;
  return hidden || read_integers("MOCK_GPUS").empty() ? CUDA_ERROR_NO_DEVICE : CUDA_SUCCESS;
}

CUresult cuDeviceGetCount(int* count) {
  *count = static_cast<int>(read_integers("MOCK_GPUS").size());
  return CUDA_SUCCESS;
}

CUresult cuDeviceGet(int* device, int ordinal) {
  *device = ordinal;
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int* pi, CUdevice_attribute attrib, CUdevice dev) {
  const int architecture = read_integers("MOCK_GPUS").at(dev);
  switch (attrib) {
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: *pi = architecture / 10; return CUDA_SUCCESS;
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: *pi = architecture % 10; return CUDA_SUCCESS;
    default: return CUDA_ERROR_INVALID_VALUE;
  }
}
}
// NOLINTEND(readability-identifier-naming)
