// The report of `run`.
#include "report/formats/data.hpp"
#include "report/formats/render.hpp"
#include "report/report.hpp"
#include "report/tables/contention.hpp"
#include "report/tables/cross_gpu.hpp"
#include "report/tables/generations.hpp"
#include "report/tables/strategies.hpp"
#include "report/tables/tables.hpp"

namespace atombench {

std::string report_summary(std::span<const Result> results, std::span<const Result> stored,
                           const ReportOptions& options) {
  if (is_data_format(options.format)) return format_case_rows(results, options.format);
  Document document;
  for (const ResultSet& result_set : make_result_sets(results)) {
    add_header(document, result_set);
    add_contention(document, result_set);
    add_highlights(document, result_set, options.tables);
    add_failures(document, result_set);
  }
  const std::vector<ResultSet> result_sets = combine_with_stored(results, stored);
  add_short_generations(document, {result_sets}, [](const ResultSet& result_set) {
    return result_set.name.contains(current_run_suffix);
  });
  add_provenance(document, result_sets, Sources::omitted);
  return render_document(document, options, result_sets);
}

}  // namespace atombench
