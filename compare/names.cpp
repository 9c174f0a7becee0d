// The display names of runs and result sets.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <set>

#include "compare/result_set.hpp"

namespace atombench {
namespace {

std::string format_optional(fmt::string_view pattern, const auto& value) {
  return value ? fmt::format(fmt::runtime(pattern), *value) : "";
}

// "before" for runs/before.json. Empty for a long stem, such as that of a generated file name.
std::string get_path_stem(const ResultSet& result_set) {
  constexpr std::size_t max_length = 20;
  const std::filesystem::path path(result_set.path);
  const std::string stem = (path.has_filename() ? path : path.parent_path()).stem().string();
  return stem.size() <= max_length ? stem : "";
}

// In order of preference.
using AttributeFormatter = std::string (*)(const ResultSet&);
constexpr auto attribute_formatters = std::to_array<AttributeFormatter>({
    [](const ResultSet& set) { return set.result().label.value_or(""); },
    [](const ResultSet& set) { return format_optional("driver {}", set.result().system.driver); },
    [](const ResultSet& set) { return format_optional("{} W", set.result().device.power_limit_watts); },
    [](const ResultSet& set) { return format_optional("{} SMs", set.result().device.sms); },
    [](const ResultSet& set) { return format_optional("{} threads", set.result().device.threads); },
    [](const ResultSet& set) { return format_optional("{} MHz", set.result().device.clock_mhz); },
    [](const ResultSet& set) { return format_optional("{}", set.result().device.driver_model); },
    [](const ResultSet& set) { return std::string(set.result().device.ecc == false ? "no ECC" : ""); },
    [](const ResultSet& set) { return format_optional("CUDA {}", set.result().build.toolkit); },
    [](const ResultSet& set) { return format_optional("{} code", set.result().build.code); },
    [](const ResultSet& set) { return std::string(set.result().build.from_ptx == true ? "PTX" : ""); },
    get_path_stem,
    [](const ResultSet& set) { return set.result().suite.value_or(""); },
    [](const ResultSet& set) { return format_optional("{:.10}", set.result().date); },
});

std::vector<std::vector<ResultSet*>> find_name_collisions(std::span<ResultSet> result_sets) {
  std::map<std::string, std::vector<ResultSet*>> by_name;
  for (ResultSet& result_set : result_sets) by_name[result_set.name].push_back(&result_set);
  std::vector<std::vector<ResultSet*>> groups;
  for (auto& [name, group] : by_name) {
    if (group.size() > 1) groups.push_back(std::move(group));
  }
  return groups;
}

}  // namespace

std::string get_run_label(const Run& run) {
  return run.result.label.value_or(std::filesystem::path(run.file).filename().string());
}

std::string get_short_name(const Device& device) {
  std::string_view name = device.name;
  for (const std::string_view brand : {"NVIDIA ", "GeForce "}) {
    if (name.starts_with(brand) && name != brand) name.remove_prefix(brand.size());
  }
  return std::string(name);
}

void sort_and_disambiguate(std::span<ResultSet> result_sets) {
  std::ranges::stable_sort(result_sets, {},
                           [](const ResultSet& result_set) { return result_set.result().device.capability; });
  for (const AttributeFormatter format_attribute : attribute_formatters) {
    for (const auto& group : find_name_collisions(result_sets)) {
      std::set<std::string> texts;
      for (const ResultSet* result_set : group) texts.insert(format_attribute(*result_set));
      for (ResultSet* result_set : group) {
        const std::string text = format_attribute(*result_set);
        if (texts.size() > 1 && !text.empty()) result_set->name += fmt::format(" ({})", text);
      }
    }
  }
  for (const auto& group : find_name_collisions(result_sets)) {
    for (std::size_t i = 0; i < group.size(); ++i) group[i]->name += fmt::format(" #{}", i + 1);
  }
}

}  // namespace atombench
