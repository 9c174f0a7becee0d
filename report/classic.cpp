// The report of `classic`.
#include <fmt/format.h>

#include "core/workloads.hpp"
#include "normalize/bogogflops.hpp"
#include "report/formats/data.hpp"
#include "report/formats/render.hpp"
#include "report/report.hpp"
#include "report/tables/cross_gpu.hpp"
#include "report/tables/tables.hpp"

namespace atombench {
namespace {

std::string format_fixed(Figure figure, int decimals) {
  return figure ? fmt::format("{:.{}f}", *figure, decimals) : "n/a";
}

// The time of all the case's events, even if only a prefix was timed.
std::string format_total_time(const Metrics& metrics) {
  const Figure rate = metrics.events_per_s;
  return format_fixed(rate ? Figure{kilo * static_cast<double>(classic::events) / *rate} : rate, 3) + " ms";
}

std::string format_efficiency(const Metrics& metrics) {
  return "efficiency metric = " + format_fixed(metrics.efficiency, 2);
}

std::string format_rates(const Metrics& metrics) {
  return fmt::format("events/sec = {}, events/sec/bogoGFLOP = {}", format_fixed(metrics.events_per_s, 0),
                     format_fixed(metrics.events_per_s_per_bogogflop, 2));
}

Verbatim make_2012_output(const ResultSet& result_set) {
  const Device& device = result_set.result().device;
  Verbatim block{
      {"Device name: " + device.name, "BogoGFLOPS: " + format_fixed(compute_bogogflops(device), 1)}};
  const auto add_line = [&](std::string_view title, const Parameters& parameters, auto format_metrics) {
    const CaseResult* const case_result = result_set.find(parameters);
    if (case_result == nullptr) return;
    const Metrics& metrics = case_result->metrics;
    const std::string text =
        fmt::format("time = {}, {}", format_total_time(metrics), format_metrics(metrics));
    block.lines.push_back(
        fmt::format("{}: {}", title, format_cell(make_marked_cell(case_result, text), ColumnRole::word)));
  };
  add_line("Single precision", make_classic_density(Type::f32), format_efficiency);
  add_line("Double precision", make_classic_density(Type::f64), format_efficiency);
  add_line("Atomic abuse", make_classic_histogram(classic::bins), format_rates);
  add_line("Atomic abuse", make_classic_histogram(1), format_rates);
  return block;
}

void add_offset_range(Document& document, const ResultSet& result_set) {
  std::vector<double> rates;
  for (const CaseResult& case_result : result_set.case_results()) {
    Parameters parameters = case_result.parameters();
    parameters.offset.reset();
    const Figure rate = case_result.metrics.events_per_s;
    if (rate && parameters == make_classic_histogram(classic::bins)) rates.push_back(*rate);
  }
  if (rates.size() < 2) return;
  document.emplace_back(Paragraph{
      fmt::format("The rate depends on the counters' address: over {} placements, 200 bins ran at {} to {} G "
                  "events/s. The "
                  "figure above is for counters aligned to 4,096 bytes; the 2012 alignment is unknown.",
                  rates.size(), format_number(std::ranges::min(rates), giga),
                  format_number(std::ranges::max(rates), giga))});
}

bool is_from_2012_post(const Result& result) {
  return result.origin == Origin::quoted &&
         std::ranges::contains(result.records, make_classic_histogram(classic::bins), &Record::parameters);
}

}  // namespace

std::string report_classic(std::span<const Result> results, std::span<const Result> stored,
                           const ReportOptions& options) {
  if (is_data_format(options.format)) return format_case_rows(results, options.format);
  Document document;
  for (const ResultSet& result_set : make_result_sets(results)) {
    document.emplace_back(make_2012_output(result_set));
    add_offset_range(document, result_set);
    add_failures(document, result_set);
  }
  document.emplace_back(Paragraph{
      "This is a reconstruction from a forum post of 2012, whose source is lost. The first atomic line "
      "is 200 bins and the second one bin. Rates are per second; the post's \"events/sec\" were per "
      "millisecond."});
  std::vector<Result> quoted;
  std::ranges::copy_if(stored, std::back_inserter(quoted), is_from_2012_post);
  const std::vector<ResultSet> result_sets = combine_with_stored(results, quoted);
  Comparison comparison{result_sets};
  for (const ResultSet& result_set : result_sets) {
    if (result_set.result().origin == Origin::quoted) comparison.baseline = &result_set;  // the newest
  }
  add_classic_histograms(document, comparison);
  add_classic_densities(document, comparison);
  add_provenance(document, result_sets);
  return render_document(document, options, result_sets);
}

}  // namespace atombench
