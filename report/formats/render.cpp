#include "report/formats/render.hpp"

#include "report/html/page.hpp"

namespace atombench {

std::string render_document(const Document& document, const ReportOptions& options,
                            std::span<const ResultSet> result_sets) {
  if (options.format == Format::markdown) return render_markdown(document);
  if (options.format == Format::latex) return render_latex(document);
  if (options.format != Format::html) return render_terminal(document);
  return render_page({.result_sets = result_sets,
                      .make_lead = [&](Metric) { return document; },
                      .charts = make_charts(get_enum_values<ChartId>(), result_sets, options.tables)});
}

}  // namespace atombench
