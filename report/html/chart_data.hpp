// The data of the HTML report's charts, which charts.js draws.
#pragma once

#include <span>
#include <string>

#include "report/charts/chart.hpp"

namespace atombench {

// A JSON array with one object per chart, which is safe inside a script element.
std::string serialize_charts(std::span<const Chart> charts);

}  // namespace atombench
