// Tables with one row per GPU.
#include "report/tables/cross_gpu.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "core/workloads.hpp"
#include "report/tables/tables.hpp"

namespace atombench {
namespace {

void add_efficiency_columns(Table& table, const WorkloadColumns& workload,
                            const std::vector<const CaseResult*>& rows) {
  table.add({workload.heading, "G pairs/s"}, rows, [](const CaseResult* row) {
    return make_marked_cell(row, row ? format_number(row->metrics.pairs_per_s, giga) : "");
  });
  table.add({workload.heading, "efficiency"}, rows, [](const CaseResult* row) {
    const Figure efficiency = row ? row->metrics.efficiency : std::nullopt;
    return make_marked_cell(row, efficiency ? fmt::format("{:.2f}", *efficiency) : "");
  });
}

void add_gpu_table(Document& document, const Comparison& comparison, std::string title,
                   const std::vector<WorkloadColumns>& workloads,
                   AddColumns add_columns = add_metric_columns) {
  const GpuRows rows = select_rows(comparison.result_sets, workloads);
  if (rows.empty()) return;
  Table table = make_gpu_table(std::move(title), rows);
  table.add({"BogoGFLOPS"}, rows,
            [](const ResultSet* row) { return format_bogogflops(row->result().device); });
  add_workloads(table, comparison, rows, workloads, add_columns);
  add_inference_notes(table, rows, workloads);
  document.emplace_back(std::move(table));
}

}  // namespace

std::vector<ResultSet> combine_with_stored(std::span<const Result> results, std::span<const Result> stored) {
  std::vector<ResultSet> result_sets = make_result_sets(stored);
  for (const Result& result : results) {
    if (result.device.kind == DeviceKind::gpu) result_sets.emplace_back(result).name += current_run_suffix;
  }
  sort_and_disambiguate(result_sets);
  return result_sets;
}

bool add_ratio_columns(Table& table, const std::string& heading, const CasePairs& pairs, Metric metric) {
  const bool added = table.add({heading, "ratio"}, pairs, [&](const auto& pair) {
    return make_ratio_cell(pair.first, pair.second, metric);
  });
  table.add({heading, "±"}, pairs, [&](const auto& pair) {
    const auto& [case_result, baseline] = pair;
    const auto ratio = case_result && baseline && case_result->record != baseline->record
                           ? compute_speed_ratio(*case_result, *baseline, metric)
                           : std::nullopt;
    return format_percent(ratio ? compute_uncertainty({.center = ratio->value, .confidence = ratio->interval})
                                : std::nullopt);
  });
  return added;
}

void add_ratio_note(Table& table, const ResultSet& baseline, Metric metric) {
  table.result_sets.insert(baseline.name);
  table.notes.push_back(
      fmt::format("Ratio: speed{} divided by that of {}.", get_normalization_suffix(metric), baseline.name));
}

GpuRows select_rows(std::span<const ResultSet> result_sets, std::span<const WorkloadColumns> workloads) {
  GpuRows rows;
  for (const ResultSet& result_set : result_sets) {
    const auto has_workload = [&](const WorkloadColumns& workload) {
      return result_set.find(workload.parameters) != nullptr;
    };
    if (std::ranges::any_of(workloads, has_workload)) rows.push_back(&result_set);
  }
  return rows;
}

Table make_gpu_table(std::string title, const GpuRows& rows) {
  Table table{.title = std::move(title)};
  for (const ResultSet* row : rows) table.result_sets.insert(row->name);
  table.add({"GPU", "", ColumnRole::key}, rows, [](const ResultSet* row) { return make_name_cell(*row); });
  return table;
}

void add_metric_columns(Table& table, const WorkloadColumns& workload,
                        const std::vector<const CaseResult*>& rows) {
  for (const Metric metric : workload.metrics) {
    table.add({workload.heading, get_speed_unit(workload.parameters, metric).name}, rows,
              [&](const CaseResult* row) { return make_speed_cell(row, metric); });
  }
}

void add_workloads(Table& table, const Comparison& comparison, const GpuRows& rows,
                   std::span<const WorkloadColumns> workloads, AddColumns add_columns) {
  bool has_ratios = false;
  for (const WorkloadColumns& workload : workloads) {
    const CaseResult* const baseline =
        comparison.baseline ? comparison.baseline->find(workload.parameters) : nullptr;
    std::vector<const CaseResult*> case_results;
    CasePairs pairs;
    for (const ResultSet* row : rows) {
      case_results.push_back(row->find(workload.parameters));
      pairs.emplace_back(case_results.back(), baseline);
    }
    add_columns(table, workload, case_results);
    has_ratios |= add_ratio_columns(table, workload.heading, pairs, comparison.metric);
  }
  // The GPU's name has this mark for its whole row.
  for (Column& column : std::span(table.columns).subspan(1)) {
    for (Cell& cell : column.cells) cell.marks.erase(Mark::quoted);
  }
  if (has_ratios) add_ratio_note(table, *comparison.baseline, comparison.metric);
}

void add_inference_notes(Table& table, const GpuRows& rows, std::span<const WorkloadColumns> workloads) {
  std::vector<std::string> notes;
  std::map<std::string, std::vector<std::string_view>> names_by_note;
  for (const WorkloadColumns& workload : workloads) {
    for (const ResultSet* row : rows) {
      const CaseResult* const case_result = row->find(workload.parameters);
      if (case_result == nullptr || !case_result->is_quoted() || !case_result->record->note) continue;
      auto& names = names_by_note[*case_result->record->note];
      if (names.empty()) notes.push_back(*case_result->record->note);
      if (!std::ranges::contains(names, row->name)) names.emplace_back(row->name);
    }
  }
  for (const std::string& note : notes)
    table.notes.push_back(fmt::format("Inferred for {}: {}.", fmt::join(names_by_note[note], ", "), note));
}

void add_classic_histograms(Document& document, const Comparison& comparison) {
  add_gpu_table(
      document, comparison, "The 2012 histogram: 614,400 events, one global atomic per event",
      {{"one bin", make_classic_histogram(1)}, {"200 bins", make_classic_histogram(classic::bins)}});
}

void add_classic_densities(Document& document, const Comparison& comparison) {
  add_gpu_table(document, comparison,
                "The 2012 density: efficiency is millions of pairs per second per BogoGFLOP",
                {{"f32", make_classic_density(Type::f32)}, {"f64", make_classic_density(Type::f64)}},
                add_efficiency_columns);
}

void add_bare_adds(Document& document, const Comparison& comparison) {
  const auto make_add = [](Addresses addresses) {
    return make_atomics_parameters(Op::add, Type::f32, Space::global, addresses, Layout::packed);
  };
  add_gpu_table(
      document, comparison, "Bare f32 atomic adds in global memory",
      {{"one address", make_add({1})}, {"one address per thread", make_add(Addresses::per_thread())}});
}

}  // namespace atombench
