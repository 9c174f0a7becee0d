// The reports of all cases: measured, or only listed.
#include "report/formats/data.hpp"
#include "report/formats/render.hpp"
#include "report/report.hpp"
#include "report/tables/architecture.hpp"
#include "report/tables/tables.hpp"

namespace atombench {

std::string report_cases(std::span<const Result> results, const ReportOptions& options) {
  return report_cases_with_remarks(results, {}, options);
}

std::string report_cases_with_remarks(std::span<const Result> results, std::span<const std::string> remarks,
                                      const ReportOptions& options) {
  if (is_data_format(options.format)) return format_case_rows(results, options.format, Benchmark::ceiling);
  const std::vector<ResultSet> result_sets = make_result_sets(results);
  Document document;
  for (const ResultSet& result_set : result_sets) {
    add_header(document, result_set);
    add_details(document, result_set, options.tables);
  }
  add_architecture(document, result_sets);
  add_cpu_comparisons(document, result_sets, options.tables);
  for (const std::string& remark : remarks) document.emplace_back(Paragraph{remark});
  return render_document(document, options, result_sets);
}

std::string report_list(std::span<const Parameters> cases, const ReportOptions& options) {
  if (is_data_format(options.format)) {
    DataWriter writer(options.format, get_fields(Parameters{}));
    for (const Parameters& parameters : cases) writer.add(get_fields(parameters));
    return std::move(writer).finish();
  }
  Document document;
  for (const Cases& group : group_parameters(cases, options.tables)) {
    Table table = make_case_table(get_group_title(group.front(), options.tables), group);
    if (table.columns.empty()) {
      document.emplace_back(Paragraph{table.title});
    } else {
      document.emplace_back(std::move(table));
    }
  }
  return render_document(document, options);
}

}  // namespace atombench
