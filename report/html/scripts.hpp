// The HTML report's scripts, which scripts.cmake builds into the program.
#pragma once

#include <string_view>

namespace atombench {

// Vega, Vega-Lite and Vega-Embed. Empty in a build without them.
std::string_view chart_library();

std::string_view charts_script();  // charts.js
std::string_view page_script();    // page.js

}  // namespace atombench
