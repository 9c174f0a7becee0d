// The report of `devices`.
#include "normalize/bogogflops.hpp"
#include "report/formats/data.hpp"
#include "report/formats/render.hpp"
#include "report/report.hpp"
#include "report/tables/tables.hpp"

namespace atombench {
namespace {

Fields get_device_fields(const Device& device) {
  Fields fields = get_fields(device);
  const auto architecture = device.capability ? find_architecture(*device.capability) : std::nullopt;
  fields.push_back({"architecture", architecture ? Value{std::string(architecture->name)} : Value{}});
  fields.push_back({"cores", to_value(get_core_count(device))});
  fields.push_back({"bogogflops", to_value(compute_bogogflops(device))});
  return fields;
}

}  // namespace

std::string report_devices(std::span<const Device> devices, const ReportOptions& options) {
  if (!is_data_format(options.format)) return render_document({make_devices_table(devices)}, options);
  DataWriter writer(options.format, get_device_fields({}));
  for (const Device& device : devices) writer.add(get_device_fields(device));
  return std::move(writer).finish();
}

}  // namespace atombench
