#include "report/ratio.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <ranges>
#include <stdexcept>

#include "report/formats/data.hpp"
#include "report/formats/render.hpp"
#include "report/tables/cross_gpu.hpp"

namespace atombench {
namespace {

struct DeviceRatios {
  const ResultSet* result_set = nullptr;
  std::map<Parameters, CaseRatio> by_numerator;
};

std::string format_ratio_value(const RatioSpec& spec, const Value& value) {
  return is_set(value) ? format_parameter({spec.get_parameter_name(), value}) : "unset";
}

std::string describe_ratio(const RatioSpec& spec) {
  const auto format_numerator = [&](const Value& value) { return format_ratio_value(spec, value); };
  return fmt::format("the speed with {0}={1} divided by the speed with {0}={2}", spec.get_parameter_name(),
                     fmt::join(spec.numerators | std::views::transform(format_numerator), ","),
                     format_ratio_value(spec, spec.denominator));
}

std::string_view describe_omissions(const RatioSpec& spec) {
  return spec.requires_atomic_ref()
             ? " Both sides use cuda::atomic_ref; a case is omitted if the run has no such counterpart."
             : "";
}

Fields append_ratio_columns(Fields row, const std::string& name, const RatioSpec& spec, Metric metric,
                            const CaseRatio& case_ratio) {
  const auto& [numerator, denominator, ratio] = case_ratio;
  const auto get_speed = [&](const CaseResult* side) {
    return side != nullptr ? to_value(compute_speed(*side, metric)) : Value{};
  };
  row.insert(row.end(),
             {{"card", name},
              {"ratio_parameter", std::string(spec.get_parameter_name())},
              {"ratio_denominator", spec.denominator},
              {"ratio_metric", to_value(metric)},
              {"numerator_speed", get_speed(numerator)},
              {"denominator_speed", get_speed(denominator)},
              {"denominator_outcome", denominator ? to_value(denominator->record->outcome) : Value{}},
              {"ratio", ratio.value},
              {"ratio_low", ratio.interval ? Value{ratio.interval->low} : Value{}},
              {"ratio_high", ratio.interval ? Value{ratio.interval->high} : Value{}}});
  return row;
}

std::string format_ratio_rows(std::span<const DeviceRatios> devices, const RatioSpec& spec, Metric metric,
                              Format format) {
  DataWriter writer(format, append_ratio_columns(get_case_header(), "", spec, metric, {}));
  for (const auto& [result_set, by_numerator] : devices) {
    const RunConditions conditions = derive_run_conditions(result_set->result());
    for (const CaseRatio& case_ratio : by_numerator | std::views::values) {
      writer.add(append_ratio_columns(get_case_fields(*case_ratio.numerator, conditions), result_set->name,
                                      spec, metric, case_ratio));
    }
  }
  return std::move(writer).finish();
}

Table make_ratio_table(std::span<const DeviceRatios> devices, const Cases& cases, const RatioSpec& spec,
                       Metric metric, const TableRegistry& registry) {
  Table table = make_case_table(get_group_title(cases.front(), registry), cases);
  const UnitPrefix& rate_prefix = get_tables(registry, cases.front().benchmark).rate_prefix;
  const std::string unit = get_speed_unit(cases.front(), metric, rate_prefix).name;
  CaseResults shown;
  for (const auto& [result_set, by_numerator] : devices) {
    CasePairs pairs;
    for (const Parameters& row : cases) {
      const auto found = by_numerator.find(row);
      const CaseRatio case_ratio = found == by_numerator.end() ? CaseRatio{} : found->second;
      pairs.emplace_back(case_ratio.numerator, case_ratio.denominator);
      if (case_ratio.numerator != nullptr)
        shown.insert(shown.end(), {*case_ratio.numerator, *case_ratio.denominator});
    }
    if (!table.add({result_set->name, unit}, pairs,
                   [&](const auto& pair) { return make_speed_cell(pair.first, metric, rate_prefix); })) {
      continue;
    }
    table.add({result_set->name, "at " + format_ratio_value(spec, spec.denominator)}, pairs,
              [&](const auto& pair) { return make_speed_cell(pair.second, metric, rate_prefix); });
    add_ratio_columns(table, result_set->name, pairs, metric);
    table.result_sets.insert(result_set->name);
  }
  add_notes(table, shown);
  return table;
}

}  // namespace

std::string report_ratios(std::span<const ResultSet> result_sets, const RatioSpec& spec, Metric metric,
                          const CaseFilter& is_selected, const ReportOptions& options) {
  std::vector<DeviceRatios> devices;
  Cases numerators;
  for (const ResultSet& result_set : result_sets) {
    DeviceRatios device{.result_set = &result_set};
    for (const CaseRatio& case_ratio : compute_case_ratios(result_set, spec, metric, is_selected)) {
      device.by_numerator.emplace(numerators.emplace_back(case_ratio.numerator->parameters()), case_ratio);
    }
    if (!device.by_numerator.empty()) devices.push_back(std::move(device));
  }
  if (devices.empty()) {
    throw std::runtime_error(
        fmt::format("no two selected cases differ only in {}, so there is no ratio of {}.{}",
                    spec.get_parameter_name(), describe_ratio(spec), describe_omissions(spec)));
  }
  if (is_data_format(options.format)) return format_ratio_rows(devices, spec, metric, options.format);

  Document document;
  for (const Cases& cases : group_parameters(numerators, options.tables)) {
    Table table = make_ratio_table(devices, cases, spec, metric, options.tables);
    // A LaTeX table floats away from the text, so it needs its own explanation.
    if (options.format == Format::latex)
      table.notes.push_back(fmt::format("Ratio: {}.", describe_ratio(spec)));
    document.emplace_back(std::move(table));
  }
  document.emplace_back(
      Paragraph{fmt::format("Each ratio is {}.{}", describe_ratio(spec), describe_omissions(spec))});
  add_provenance(document, result_sets, Sources::listed);
  return render_document(document, options);
}

}  // namespace atombench
