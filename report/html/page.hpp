// The HTML report: one file that needs no network.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "report/charts/chart.hpp"

namespace atombench {

// The page holds every metric's document, and shows the selected one.
using MakeDocument = std::function<Document(Metric)>;

struct PageSection {
  std::string_view id;
  std::string_view title;
  MakeDocument make_document;
};

// In order: the lead and the generations chart, the contents, the other charts, the sections that are not
// empty.
struct Page {
  std::span<const ResultSet> result_sets;
  Metric metric = Metric::rate;  // selected at first
  MakeDocument make_lead;
  std::vector<Chart> charts;
  std::vector<PageSection> sections;
};

std::string render_page(const Page& page);

}  // namespace atombench
