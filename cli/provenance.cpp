#include "cli/provenance.hpp"

#include <fmt/format.h>
#include <cstdlib>
#include <ctime>
#include <iomanip>
#include <sstream>

#include "cli/build_info.hpp"
#include "cli/host_key.hpp"
#include "core/hash.hpp"
#include "harness/cpu/host.hpp"
#include "harness/gpu/devices.hpp"
#include "harness/gpu/nvml.hpp"

namespace atombench {
namespace {

// Machine code runs only within its own major version.
bool is_from_ptx(const Context& context) {
  const char* const forced = std::getenv("CUDA_FORCE_PTX_JIT");  // NOLINT(concurrency-mt-unsafe)
  const Capability code = context.code;
  return (forced != nullptr && std::string_view(forced) == "1") ||
         code.major != context.device.capability.value().major ||
         !build_info::architectures.contains(fmt::format("sm_{}{}", code.major, code.minor));
}

std::string format_utc_now() {
  const std::time_t now = std::time(nullptr);
  return (std::ostringstream() << std::put_time(std::gmtime(&now), "%FT%TZ")).str();
}

}  // namespace

Result begin_result(const Context& context, Identity identity) {
  const bool is_hashed = identity == Identity::hashed;
  Result result{
      .origin = Origin::measured,
      .date = format_utc_now(),
      .device = context.device,
      .system = {.host = is_hashed ? compute_hash(get_host_name(), get_host_key()) : get_host_name(),
                 .os = get_os_name(),
                 .cpu = get_cpu_name()},
      .build = {.version = std::string(build_info::version),
                .commit = std::string(build_info::commit),
                .compiler = std::string(build_info::compiler)}};
  if (context.device.kind == DeviceKind::cpu) return result;
  // A UUID cannot be guessed, so it needs no key, and one GPU has the same hash for every user.
  if (is_hashed) result.device.uuid = compute_hash(context.device.uuid.value());
  result.system.driver = get_driver_version();
  result.system.driver_cuda = get_driver_cuda_version();
  result.build.toolkit = format_cuda_version(CUDART_VERSION);
  result.build.architectures = build_info::architectures;
  result.build.code = context.code;
  result.build.from_ptx = is_from_ptx(context);
  return result;
}

}  // namespace atombench
