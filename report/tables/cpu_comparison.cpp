// A GPU's fastest strategy against a CPU's.
#include <fmt/format.h>

#include <utility>

#include "report/tables/columns.hpp"
#include "report/tables/strategies.hpp"
#include "report/tables/tables.hpp"

namespace atombench {
namespace {

std::string describe_device(const CaseResult& row) {
  const Device& device = row.result->device;
  if (device.kind == DeviceKind::cpu) return "CPU, " + format_quantity(device.threads.value_or(1), "thread");
  return row.parameters().transfer == Transfer::included ? "GPU with transfer" : "GPU";
}

// The first row is the CPU's.
Table make_comparison_table(const CaseResults& rows, const TableRegistry& registry) {
  const CaseResult& cpu = rows.front();
  Table table = make_case_table(get_group_title(cpu.parameters(), registry) + ", GPU against CPU",
                                {with_strategy(cpu.parameters(), std::nullopt)});
  table.add({"device", "", ColumnRole::key}, rows, describe_device);
  table.add({"best", "strategy", ColumnRole::key}, rows,
            [](const CaseResult& row) { return row.parameters().strategy.value_or(""); });
  table.add({"samples", "M/s"}, rows,
            [](const CaseResult& row) { return make_speed_cell(&row, Metric::rate, {"M", mega}); });
  table.add({"÷ CPU"}, rows, [&](const CaseResult& row) { return make_ratio_cell(&row, &cpu); });
  for (const ValueColumn& column : {bandwidth_column, read_share_column, flops_column, fma_share_column})
    add_value_column(table, column, rows,
                     [&](const CaseResult& row) { return make_value_cell(row, column); });
  return table;
}

void add_cpu_comparison(Document& document, const ResultSet& gpu, const ResultSet& cpu,
                        const TableRegistry& registry) {
  const WinnerIndex gpu_winners(gpu.case_results());
  const WinnerIndex cpu_winners(cpu.case_results());
  bool has_heading = false;
  for (const CaseResult& cpu_case : cpu.case_results()) {
    Parameters workload = cpu_case.parameters();
    if (!get_tables(registry, workload.benchmark).strategy_table || cpu_winners.find(workload) != &cpu_case)
      continue;
    CaseResults rows{cpu_case};
    for (const auto transfer : {std::optional<Transfer>{}, {Transfer::excluded}, {Transfer::included}}) {
      workload.transfer = transfer;
      if (const CaseResult* const winner = gpu_winners.find(workload)) rows.push_back(*winner);
    }
    if (rows.size() == 1) continue;
    if (!std::exchange(has_heading, true))
      document.emplace_back(Heading{fmt::format("{} against {}", gpu.name, cpu.name)});
    document.emplace_back(make_comparison_table(rows, registry));
  }
}

}  // namespace

void add_cpu_comparisons(Document& document, std::span<const ResultSet> result_sets,
                         const TableRegistry& registry) {
  for (const ResultSet& gpu : result_sets) {
    for (const ResultSet& cpu : result_sets) {
      if (gpu.result().device.kind == DeviceKind::gpu && cpu.result().device.kind == DeviceKind::cpu)
        add_cpu_comparison(document, gpu, cpu, registry);
    }
  }
}

}  // namespace atombench
