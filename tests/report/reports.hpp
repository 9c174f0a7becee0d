// Fixtures and matchers for the tests of reports.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cstdlib>

#include "atomics/tables.hpp"
#include "density/tables.hpp"
#include "histogram/tables.hpp"
#include "io/results/result_file.hpp"
#include "overheads/tables.hpp"
#include "report/compare.hpp"
#include "tests/support/results.hpp"

namespace atombench::testing {

inline const std::string hostile_name =
    R"(=1+1 </script><script>pwned=1</script> a|b 5% \end{x} $_&#"q", *é*)";

inline auto has(const std::string& text) { return Catch::Matchers::ContainsSubstring(text); }

// Collapses each run of spaces, so that a row can be written without its padding.
inline std::string collapse_spaces(std::string text) {
  const auto rest = std::ranges::unique(text, [](char a, char b) { return a == ' ' && b == ' '; });
  text.erase(rest.begin(), rest.end());
  return text;
}

inline ReportOptions make_options(Format format = Format::table) {
  ReportOptions options = format;
  options.tables = {{Benchmark::atomics, make_atomics_tables()},
                    {Benchmark::histogram, make_histogram_tables()},
                    {Benchmark::density, make_density_tables()},
                    {Benchmark::overheads, make_overheads_tables()}};
  return options;
}

inline const std::vector<Result>& get_stored_results() {
  static const std::vector<Result> results = read_results(std::vector<std::filesystem::path>{"results"});
  return results;
}

inline std::vector<Result> get_quoted_results() {
  std::vector<Result> results = get_stored_results();
  std::erase_if(results, [](const Result& result) { return result.origin != Origin::quoted; });
  return results;
}

struct ComparisonRequest {
  Format format = Format::table;
  std::string baseline;
  Metric metric = Metric::rate;
  std::vector<TableId> table_ids;
  std::vector<ChartId> charts;
  bool is_filtered = false;
};

inline std::string render_comparison(const std::vector<Result>& results,
                                     const ComparisonRequest& request = {}) {
  std::vector<ResultSet> result_sets = make_result_sets(results);
  sort_and_disambiguate(result_sets);
  const auto baseline = std::ranges::find(result_sets, request.baseline, &ResultSet::name);
  return report_comparison({.result_sets = result_sets,
                            .baseline = baseline == result_sets.end() ? nullptr : &*baseline,
                            .metric = request.metric,
                            .charts = request.charts,
                            .is_filtered = request.is_filtered},
                           request.table_ids, make_options(request.format));
}

// The quoted GPUs, a synthetic GPU with a hostile name, and one with a noisy case and a skipped case.
inline std::vector<Result> make_mixed_results() {
  std::vector<Result> results = get_quoted_results();
  results.push_back(fixtures::make_gpu_result(hostile_name));
  Result& model_a = results.emplace_back(fixtures::make_gpu_result());
  fixtures::find_record(model_a, make_classic_histogram(1)).disturbed = true;
  fixtures::set_outcome(fixtures::find_record(model_a, fixtures::make_uniform_histogram("cub", 1 << 20)),
                        Outcome::skipped, hostile_name);
  return results;
}

// Every kind of report, on results that make the widest tables.
inline std::string render_all_reports(Format format) {
  const std::vector<Result> results = make_mixed_results();
  const std::span measured = std::span(results).last(2);
  const ReportOptions options = make_options(format);
  return render_comparison(
             results, {.format = format, .baseline = "Model A", .table_ids = get_enum_values<TableId>()}) +
         render_comparison({measured[0], measured[0]}, {.format = format}) + report_cases(measured, options) +
         report_summary(measured, get_quoted_results(), options) +
         report_classic(measured, get_quoted_results(), options) +
         report_devices(std::vector{measured[0].device}, options);
}

inline bool run_shell_command(const std::string& command) {
  return std::system(command.c_str()) == 0;  // NOLINT(bugprone-command-processor): the test's own text
}

}  // namespace atombench::testing
