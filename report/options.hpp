// What every report takes besides its results.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>

#include "normalize/benchmark_tables.hpp"

namespace atombench {

enum class Format : std::uint8_t { table, markdown, csv, json, latex, html };

constexpr std::string_view get_name(Format format) {
  switch (format) {
    case Format::table: return "table";
    case Format::markdown: return "markdown";
    case Format::csv: return "csv";
    case Format::json: return "json";
    case Format::latex: return "latex";
    case Format::html: return "html";
  }
  return {};
}

using TableRegistry = std::map<Benchmark, BenchmarkTables>;

// The default tables, if `benchmark` is not in `registry`.
inline const BenchmarkTables& get_tables(const TableRegistry& registry, Benchmark benchmark) {
  static const BenchmarkTables defaults;
  const auto found = registry.find(benchmark);
  return found == registry.end() ? defaults : found->second;
}

struct ReportOptions {
  ReportOptions(Format output_format) : format(output_format) {}

  Format format;
  TableRegistry tables;
};

}  // namespace atombench
