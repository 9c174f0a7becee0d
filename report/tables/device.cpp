// Descriptions of a device and of a run.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "normalize/bogogflops.hpp"
#include "normalize/run_conditions.hpp"
#include "report/tables/tables.hpp"

namespace atombench {
namespace {

std::string format_architecture(const Device& device) {
  if (!device.capability) return device.kind == DeviceKind::cpu ? "CPU" : "";
  const auto architecture = find_architecture(*device.capability);
  return fmt::format("{} {}", architecture ? architecture->name : "unknown", *device.capability);
}

std::string format_integer(std::optional<int> value) {
  return value ? fmt::to_string(fmt::group_digits(*value)) : "";
}

std::string format_sm_name(Capability capability) {
  return fmt::format("sm_{}{}", capability.major, capability.minor);
}

std::string describe_run(const Result& result) {
  const Device& device = result.device;
  std::vector<std::string> facts;
  const auto add_fact = [&](fmt::format_string<const std::string&> pattern, const std::string& text) {
    if (!text.empty()) facts.push_back(fmt::format(pattern, text));
  };
  add_fact("{}", format_architecture(device));
  add_fact("{} SMs", format_integer(device.sms));
  add_fact("{} threads", format_integer(device.threads));
  if (device.clock_mhz) {
    facts.push_back(fmt::format("{:g} MHz", *device.clock_mhz) +
                    (device.clock_kind ? fmt::format(" ({} clock)", *device.clock_kind) : ""));
  }
  add_fact("{} BogoGFLOPS", format_bogogflops(device));
  add_fact("driver {}", result.system.driver.value_or(""));
  if (result.build.code) add_fact("{} code", format_sm_name(*result.build.code));
  return fmt::format("{}.", fmt::join(facts, ", "));
}

std::string format_outcome_counts(const CaseResults& case_results) {
  std::vector<std::string> counts;
  for (const Outcome outcome : get_enum_values<Outcome>()) {
    const auto count = std::ranges::count_if(
        case_results, [&](const CaseResult& row) { return row.record->outcome == outcome; });
    if (count > 0) counts.push_back(fmt::format("{} {}", count, outcome));
  }
  const auto noisy_count =
      std::ranges::count_if(case_results, [](const CaseResult& row) { return row.metrics.noisy; });
  return fmt::format("Cases: {}{}.", counts.empty() ? "none" : fmt::to_string(fmt::join(counts, ", ")),
                     noisy_count > 0 ? fmt::format("; {} noisy", noisy_count) : "");
}

}  // namespace

std::string format_bogogflops(const Device& device) {
  const Figure bogogflops = compute_bogogflops(device);
  if (!bogogflops) return {};
  const long long tenths = std::llround(10 * *bogogflops);
  return fmt::format("{}.{}", fmt::group_digits(tenths / 10), tenths % 10);
}

std::string format_caveats(const ResultSet& result_set) {
  const Result& result = result_set.result();
  const RunConditions conditions = derive_run_conditions(result);
  std::vector<std::string> caveats;
  if (result.partial) caveats.emplace_back("Partial run: it ended before its last case.");
  if (result.device.core_source == CoreSource::inferred)
    caveats.emplace_back("The core count, and so BogoGFLOPS, is inferred from measured FMA throughput.");
  if (conditions.deviating_clock_mhz) {
    caveats.push_back(
        fmt::format("The measured clock is {:.0f} MHz, but BogoGFLOPS uses the reported {:g} MHz.",
                    *conditions.deviating_clock_mhz, result.device.clock_mhz.value()));
  }
  if (conditions.older_code) {
    caveats.push_back(fmt::format("The code is for {}, but the GPU is {}.",
                                  format_sm_name(*conditions.older_code),
                                  format_sm_name(result.device.capability.value())));
  }
  if (result.build.from_ptx == true) caveats.emplace_back("The driver compiled the code from PTX.");
  if (result.device.mig == true) caveats.emplace_back("The device is a MIG slice.");
  if (result_set.runs > 1)
    caveats.push_back(fmt::format("Figures are medians of {}.", format_quantity(result_set.runs, "run")));
  return fmt::to_string(fmt::join(caveats, " "));
}

void add_header(Document& document, const ResultSet& result_set) {
  const Result& result = result_set.result();
  document.emplace_back(
      Heading{result.device.name + (result.label ? fmt::format(" ({})", *result.label) : "")});
  std::string text =
      fmt::format("{} {}", describe_run(result), format_outcome_counts(result_set.case_results()));
  if (const std::string caveats = format_caveats(result_set); !caveats.empty()) text += " " + caveats;
  if (result.origin == Origin::quoted) text += fmt::format(" Quoted from {}.", result.source.value_or(""));
  document.emplace_back(Paragraph{text});
}

Table make_devices_table(std::span<const Device> devices) {
  Table table;
  table.add({"device", "", ColumnRole::key}, devices, [](const Device& device) { return device.name; });
  table.add({"architecture", "", ColumnRole::word}, devices, format_architecture);
  table.add({"SMs"}, devices, [](const Device& device) { return format_integer(device.sms); });
  table.add({"cores"}, devices, [](const Device& device) {
    return Cell{format_integer(get_core_count(device)),
                device.core_source == CoreSource::inferred ? Marks{Mark::inferred} : Marks{}};
  });
  table.add({"threads"}, devices, [](const Device& device) { return format_integer(device.threads); });
  table.add({"MHz"}, devices, [](const Device& device) { return format_value(to_value(device.clock_mhz)); });
  table.add({"clock", "", ColumnRole::word}, devices,
            [](const Device& device) { return format_value(to_value(device.clock_kind)); });
  table.add({"BogoGFLOPS"}, devices, format_bogogflops);
  if (std::ranges::contains(devices, CoreSource::inferred, &Device::core_source))
    table.notes.emplace_back(
        "The core count of an unknown architecture is inferred from measured FMA throughput.");
  return table;
}

}  // namespace atombench
