// Charts as LaTeX figures.
#pragma once

#include <span>
#include <string>

#include "report/charts/chart.hpp"

namespace atombench {

// One figure per chart, which needs only \usepackage{pgfplots}.
std::string render_pgfplots(std::span<const Chart> charts, Metric metric);

}  // namespace atombench
