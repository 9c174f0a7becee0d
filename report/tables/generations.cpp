#include "report/tables/generations.hpp"

#include <fmt/format.h>

#include <map>
#include <tuple>

#include "core/workloads.hpp"
#include "normalize/bogogflops.hpp"
#include "report/formats/text.hpp"

namespace atombench {
namespace {

// Keeps the short form within the 100 columns of a terminal.
constexpr std::size_t max_short_name_length = 27;

Parameters make_f32_add(Addresses addresses) {
  return make_atomics_parameters(Op::add, Type::f32, Space::global, addresses, Layout::packed);
}

Parameters make_increment(Space space, Addresses addresses) {
  return make_atomics_parameters(Op::add_one, Type::u32, space, addresses, Layout::packed);
}

std::optional<Architecture> find_gpu_architecture(const ResultSet& result_set) {
  return result_set.result().device.capability.and_then(find_architecture);
}

// The year of the architecture's first product.
std::string format_year(std::string_view architecture) {
  static const std::map<std::string_view, int> years{{"Tesla", 2006},   {"Fermi", 2010},    {"Kepler", 2012},
                                                     {"Maxwell", 2014}, {"Pascal", 2016},   {"Volta", 2017},
                                                     {"Turing", 2018},  {"Ampere", 2020},   {"Ada", 2022},
                                                     {"Hopper", 2022},  {"Blackwell", 2024}};
  return years.contains(architecture) ? std::to_string(years.at(architecture)) : "";
}

Table make_generations_table(std::string title, const GpuRows& rows) {
  Table table = make_gpu_table(std::move(title), rows);
  table.add({"arch", "", ColumnRole::key}, rows,
            [](const ResultSet* row) { return get_architecture_name(*row); });
  table.add({"year", "", ColumnRole::key}, rows,
            [](const ResultSet* row) { return format_year(get_architecture_name(*row)); });
  return table;
}

void add_columns_with_interval(Table& table, const WorkloadColumns& workload,
                               const std::vector<const CaseResult*>& rows) {
  add_metric_columns(table, workload, rows);
  table.add({workload.heading, "95% ±"}, rows,
            [](const CaseResult* row) { return row ? format_percent(row->metrics.uncertainty) : ""; });
}

// An architecture is represented by its highest-ranked GPU.
auto compute_rank(const ResultSet& result_set, std::span<const WorkloadColumns> workloads) {
  const auto workload_count = std::ranges::count_if(workloads, [&](const WorkloadColumns& workload) {
    const CaseResult* const case_result = result_set.find(workload.parameters);
    return case_result != nullptr && case_result->is_valid();
  });
  const Result& result = result_set.result();
  return std::tuple(result.origin == Origin::measured, workload_count, compute_bogogflops(result.device));
}

// The minimum and maximum of a figure over the GPUs.
class Extremes {
 public:
  void add(double value, Cell cell, const ResultSet& result_set) {
    cell.marks.merge(make_name_cell(result_set).marks);
    entries_.emplace(value, fmt::format("{} ({})", format_cell(cell), result_set.name));
  }
  [[nodiscard]] bool empty() const { return entries_.empty(); }

  [[nodiscard]] std::string format_range() const {
    const auto& [min_value, min_text] = *entries_.begin();
    const auto& [max_value, max_text] = *entries_.rbegin();
    if (entries_.size() == 1) return min_text;
    return fmt::format("{} to {}; these {} GPUs differ by {}", min_text, max_text, entries_.size(),
                       format_ratio(max_value / min_value));
  }

 private:
  std::multimap<double, std::string> entries_;
};

}  // namespace

const std::vector<GenerationsWorkload>& get_generations_workloads() {
  using enum AddressSharing;
  constexpr Addresses per_thread = Addresses::per_thread();
  static const std::vector<GenerationsWorkload> workloads{
      {"f32 add", "one address", make_f32_add({1}), same_address},
      {"f32 add", "address per thread", make_f32_add(per_thread), independent},
      {"2012 histogram", "one bin", make_classic_histogram(1), same_address},
      {"2012 histogram", "200 bins", make_classic_histogram(classic::bins), classic_bins},
      {"shared add 1", "one address", make_increment(Space::shared, {1}), same_address},
      {"add 1", "address per thread", make_increment(Space::global, per_thread), independent}};
  return workloads;
}

std::string get_architecture_name(const ResultSet& result_set) {
  const auto architecture = find_gpu_architecture(result_set);
  return architecture ? std::string(architecture->name) : "";
}

void add_generations(Document& document, const Comparison& comparison, const std::vector<Metric>& metrics) {
  std::vector<WorkloadColumns> workloads;
  for (const GenerationsWorkload& workload : get_generations_workloads())
    workloads.push_back(
        {fmt::format("{}, {}", workload.operation, workload.addresses), workload.parameters, metrics});
  const GpuRows rows = select_rows(comparison.result_sets, workloads);
  if (rows.empty()) return;
  Table table = make_generations_table(
      "Generations: atomic adds on the same address and on independent addresses", rows);
  add_workloads(table, comparison, rows, workloads, add_columns_with_interval);
  add_inference_notes(table, rows, workloads);
  document.emplace_back(std::move(table));
}

void add_short_generations(Document& document, const Comparison& comparison,
                           bool (*is_always_shown)(const ResultSet&)) {
  // One address is limited by the clock, and independent addresses by the GPU's size.
  const auto get_metrics = [&](Metric normalized) {
    return comparison.metric == Metric::rate ? std::vector{Metric::rate, normalized}
                                             : std::vector{comparison.metric};
  };
  std::vector<WorkloadColumns> workloads{
      {"f32, same", make_f32_add({1}), get_metrics(Metric::per_clock)},
      {"f32, own", make_f32_add(Addresses::per_thread()), get_metrics(Metric::per_bogogflop)},
      {"one bin", make_classic_histogram(1), get_metrics(Metric::per_clock)},
      {"200 bins", make_classic_histogram(classic::bins), {comparison.metric}},
      {"+1, own", make_increment(Space::global, Addresses::per_thread()), {comparison.metric}}};
  GpuRows rows = select_rows(comparison.result_sets, workloads);
  std::map<std::string, const ResultSet*> representatives;
  for (const ResultSet* row : rows) {
    if (is_always_shown(*row)) continue;
    const ResultSet*& representative = representatives[get_architecture_name(*row)];
    if (representative == nullptr ||
        compute_rank(*row, workloads) >= compute_rank(*representative, workloads))
      representative = row;
  }
  std::erase_if(rows, [&](const ResultSet* row) {
    return !is_always_shown(*row) && representatives.at(get_architecture_name(*row)) != row;
  });
  if (rows.empty()) return;
  Table table =
      make_generations_table("Generations in short: global atomic adds, one GPU per architecture", rows);
  for (Cell& name : table.columns.front().cells) name.text = clip_text(name.text, max_short_name_length);
  // The add of 1 is shown only if a GPU has no other workload.
  const std::span main_workloads(workloads.begin(), workloads.end() - 1);
  const bool shows_increment = std::ranges::any_of(
      rows, [&](const ResultSet* row) { return select_rows({row, 1}, main_workloads).empty(); });
  if (!shows_increment) workloads.pop_back();
  table.notes.push_back(fmt::format(
      "Same: all threads add to one address. Own: one address per thread. Bins: the 2012 histogram. {}"
      "Every GPU, source and inference: atombench compare --table generations",
      shows_increment ? "+1: a u32 add of 1. " : ""));
  add_workloads(table, comparison, rows, workloads, add_metric_columns);
  document.emplace_back(std::move(table));
}

void add_findings(Document& document, std::span<const ResultSet> result_sets, Metric metric) {
  const Parameters same = make_f32_add({1});
  const Parameters independent = make_f32_add(Addresses::per_thread());
  const auto add_finding = [&](std::string_view subject, const Extremes& extremes) {
    if (!extremes.empty())
      document.emplace_back(Paragraph{fmt::format("{}: {}.", subject, extremes.format_range())});
  };
  for (const auto& [subject, parameters] : {std::pair{"f32 adds on one address", same},
                                            {"f32 adds on one address per thread", independent},
                                            {"The 2012 histogram with one bin", make_classic_histogram(1)}}) {
    Extremes speeds;
    for (const ResultSet& result_set : result_sets) {
      const CaseResult* const case_result = result_set.find(parameters);
      if (const Figure speed = case_result ? compute_speed(*case_result, metric) : std::nullopt)
        speeds.add(*speed, make_speed_cell(case_result, metric), result_set);
    }
    add_finding(fmt::format("{}, in {}", subject, describe_unit(parameters, metric)), speeds);
  }
  Extremes penalties;
  for (const ResultSet& result_set : result_sets) {
    const CaseResults cases = get_case_results(result_set, {independent, same});
    if (const auto ratio = cases.size() == 2 ? compute_speed_ratio(cases[0], cases[1]) : std::nullopt)
      penalties.add(ratio->value, make_ratio_cell(cases.data(), &cases[1]), result_set);
  }
  add_finding("The same-address penalty of f32 adds", penalties);
}

}  // namespace atombench
