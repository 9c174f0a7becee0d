// A libcuda that loads and then does not work. MOCK_DRIVER_VERSION is the version that it reports, and
// MOCK_DRIVER_ERROR the CUresult of every other call.
#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace {

int read_setting(const char* name) { return static_cast<int>(std::strtol(std::getenv(name), nullptr, 10)); }

int return_error() { return read_setting("MOCK_DRIVER_ERROR"); }

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the driver's own names.
extern "C" {

int cuInit(unsigned) { return return_error(); }

int cuDriverGetVersion(int* version) {
  *version = read_setting("MOCK_DRIVER_VERSION");
  return 0;
}

int cuGetProcAddress_v2(const char* name, void** function, int, std::uint64_t, int* status) {
  const std::string_view requested = name;
  *function = reinterpret_cast<void*>(return_error);
  if (requested == "cuDriverGetVersion") *function = reinterpret_cast<void*>(cuDriverGetVersion);
  if (requested == "cuGetProcAddress") *function = reinterpret_cast<void*>(cuGetProcAddress_v2);
  if (status != nullptr) *status = 0;
  return 0;
}
}
// NOLINTEND(readability-identifier-naming)
