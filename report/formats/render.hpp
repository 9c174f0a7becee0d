// Renders a document in the formats other than CSV and JSON.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "compare/result_set.hpp"
#include "report/document.hpp"
#include "report/report.hpp"

namespace atombench {

std::string render_terminal(const Document& document);
std::string render_markdown(const Document& document);
std::string render_latex(const Document& document);

// The document's elements, without a page around them. A collapsed table shows only its title until it is
// opened.
std::string render_html(const Document& document, bool collapses_tables = false);

std::string escape_html(std::string_view text);

// HTML also has charts of `result_sets`.
std::string render_document(const Document& document, const ReportOptions& options,
                            std::span<const ResultSet> result_sets = {});

}  // namespace atombench
