// The report of `compare`.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "report/report.hpp"
#include "report/tables/cross_gpu.hpp"

namespace atombench {

enum class TableId : std::uint8_t {
  generations,
  short_generations,
  devices,
  classic_histogram,
  classic_density,
  bare_adds,
  cases,
  changes,
  outliers,
  facts,
  contention,
  architecture,
  winners,
  details,
};

constexpr std::string_view get_name(TableId table_id) {
  switch (table_id) {
    case TableId::generations: return "generations";
    case TableId::short_generations: return "generations-short";
    case TableId::devices: return "devices";
    case TableId::classic_histogram: return "2012-histogram";
    case TableId::classic_density: return "2012-density";
    case TableId::bare_adds: return "bare-adds";
    case TableId::cases: return "cases";
    case TableId::changes: return "changes";
    case TableId::outliers: return "outliers";
    case TableId::facts: return "facts";
    case TableId::contention: return "contention";
    case TableId::architecture: return "architecture";
    case TableId::winners: return "winners";
    case TableId::details: return "details";
  }
  return {};
}

// If `table_ids` is empty, chooses the tables that suit the result sets. CSV and JSON ignore it.
std::string report_comparison(const Comparison& comparison, std::vector<TableId> table_ids,
                              const ReportOptions& options);

// CSV or JSON, with one row per case of each result set.
std::string format_comparison_rows(const Comparison& comparison, Format format);

}  // namespace atombench
