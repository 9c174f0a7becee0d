// Tables that compare result sets.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "compare/change.hpp"
#include "report/charts/chart.hpp"
#include "report/tables/cells.hpp"

namespace atombench {

struct Comparison {
  std::span<const ResultSet> result_sets;
  const ResultSet* baseline = nullptr;
  Metric metric = Metric::rate;  // of ratios, and of tables that show only one
  std::vector<ChartId> charts;   // if any, the report has these in place of tables
  bool is_filtered = false;      // the user selected cases, so the default report lists them
};

inline constexpr std::string_view current_run_suffix = " (this run)";

// The `stored` results and the GPUs among `results`, oldest architecture first.
std::vector<ResultSet> combine_with_stored(std::span<const Result> results, std::span<const Result> stored);

// Appends a ratio column and its confidence interval, from one (case, baseline) pair per row. Either may be
// null.
using CasePairs = std::vector<std::pair<const CaseResult*, const CaseResult*>>;
bool add_ratio_columns(Table& table, const std::string& heading, const CasePairs& pairs, Metric metric);
void add_ratio_note(Table& table, const ResultSet& baseline, Metric metric);

// One workload's columns in a table with one row per GPU.
struct WorkloadColumns {
  std::string heading;
  Parameters parameters;
  std::vector<Metric> metrics = get_enum_values<Metric>();
};

using GpuRows = std::vector<const ResultSet*>;

// The result sets that have any of `workloads`.
GpuRows select_rows(std::span<const ResultSet> result_sets, std::span<const WorkloadColumns> workloads);

// A table whose only column names the GPUs.
Table make_gpu_table(std::string title, const GpuRows& rows);

// Appends one workload's columns. A row is null if its GPU lacks the workload.
using AddColumns = void (*)(Table&, const WorkloadColumns&, const std::vector<const CaseResult*>& rows);
void add_metric_columns(Table& table, const WorkloadColumns& workload,
                        const std::vector<const CaseResult*>& rows);

// Calls `add_columns` for each workload, and appends its ratios to comparison.baseline.
void add_workloads(Table& table, const Comparison& comparison, const GpuRows& rows,
                   std::span<const WorkloadColumns> workloads, AddColumns add_columns);

// One note per distinct inference, with the GPUs that it applies to.
void add_inference_notes(Table& table, const GpuRows& rows, std::span<const WorkloadColumns> workloads);

// One row per GPU: the 2012 histograms, the 2012 density, and bare f32 adds.
void add_classic_histograms(Document& document, const Comparison& comparison);
void add_classic_densities(Document& document, const Comparison& comparison);
void add_bare_adds(Document& document, const Comparison& comparison);

// The union of the result sets' cases: one row per case and one column per result set.
void add_matrix(Document& document, const Comparison& comparison, const TableRegistry& registry = {});

// The same for two runs of one GPU model, with a verdict on each case.
void add_verdicts(Document& document, const RunPair& pair, Metric metric, const TableRegistry& registry = {});

enum class Sources : std::uint8_t { listed, omitted };

// For the result sets in the document's tables: the clock behind BogoGFLOPS, caveats, and sources.
void add_provenance(Document& document, std::span<const ResultSet> result_sets,
                    Sources sources = Sources::listed);

}  // namespace atombench
