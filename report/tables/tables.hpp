// The tables of one result set. A function adds nothing if the result set has no cases for it.
#pragma once

#include <span>

#include "compare/change.hpp"
#include "report/tables/cells.hpp"

namespace atombench {

// The device, the outcomes of its cases, and the run's caveats.
void add_header(Document& document, const ResultSet& result_set);

// Conditions of the run that change how its figures are read. Empty if there are none.
std::string format_caveats(const ResultSet& result_set);

// "66,908.2"
std::string format_bogogflops(const Device& device);

Table make_devices_table(std::span<const Device> devices);

void add_ceilings(Document& document, const ResultSet& result_set);

// Every case, in the tables that its benchmark declares.
void add_details(Document& document, const ResultSet& result_set, const TableRegistry& registry);

// The header, contention, latency, memory ordering, highlights and ceilings of a measured result set.
void add_fact_sheet(Document& document, const ResultSet& result_set, const TableRegistry& registry);

// One paragraph per failed case.
void add_failures(Document& document, const ResultSet& result_set);

// Each GPU against the fastest strategy of each CPU, on the workloads that both ran.
void add_cpu_comparisons(Document& document, std::span<const ResultSet> result_sets,
                         const TableRegistry& registry);

// What differs between the two systems, and whether kernels or overheads changed.
void add_change_summary(Document& document, const RunPair& pair, Metric metric);

// The outliers among the runs of an aggregated result set.
void add_outliers(Document& document, const ResultSet& result_set);

}  // namespace atombench
