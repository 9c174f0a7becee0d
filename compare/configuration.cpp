#include "compare/configuration.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace atombench {

Fields get_device_configuration(const Result& result) {
  const Device& device = result.device;
  return {{"capability", to_value(device.capability)},
          {"sms", to_value(device.sms)},
          {"cores_per_sm", to_value(device.cores_per_sm)},
          {"threads", to_value(device.threads)},
          {"clock_mhz", to_value(device.clock_mhz)},
          {"mig", to_value(device.mig)},
          {"ecc", to_value(device.ecc)},
          {"power_limit_watts", to_value(device.power_limit_watts)},
          {"driver_model", to_value(device.driver_model)}};
}

Fields get_configuration(const Result& result) {
  Fields fields = get_device_configuration(result);
  fields.insert(fields.end(), {{"driver", to_value(result.system.driver)},
                               {"toolkit", to_value(result.build.toolkit)},
                               {"code", to_value(result.build.code)},
                               {"from_ptx", to_value(result.build.from_ptx)}});
  return fields;
}

std::string describe_differences(const Fields& actual, const Fields& expected) {
  const auto format_field = [](const Field& field) {
    return is_set(field.value) ? format_value(field.value) : "unknown";
  };
  std::vector<std::string> differences;
  for (std::size_t i = 0; i < actual.size(); ++i) {
    if (actual[i] == expected.at(i)) continue;
    differences.push_back(
        fmt::format("{} is {}, not {}", actual[i].name, format_field(actual[i]), format_field(expected[i])));
  }
  return fmt::to_string(fmt::join(differences, "; "));
}

}  // namespace atombench
