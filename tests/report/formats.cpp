#include <fmt/format.h>

#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <nlohmann/json.hpp>
#include <sstream>

#include "report/formats/text_layout.hpp"
#include "tests/report/reports.hpp"

using namespace atombench;
using namespace atombench::fixtures;
using namespace atombench::testing;

TEST_CASE("terminal reports fit 100 columns") {
  std::istringstream text(render_all_reports(Format::table));
  for (std::string line; std::getline(text, line);) {
    INFO(line);
    REQUIRE(count_characters(line) <= 100);
  }
}

TEST_CASE("a noisy case is marked in every format") {
  const auto [format, mark] = GENERATE(table<Format, std::string>({{Format::table, "1.25~"},
                                                                   {Format::markdown, "1.25\\~"},
                                                                   {Format::latex, "1.25$\\sim$"},
                                                                   {Format::html, "noisy\">1.25~"},
                                                                   {Format::json, "\"noisy\":true"},
                                                                   {Format::csv, ",true,false,0.00625,"}}));
  Result result = make_gpu_result();
  CHECK_THAT(report_cases(std::vector{result}, make_options(format)), !has(mark));
  find_record(result, make_classic_histogram(1)).disturbed = true;
  CHECK_THAT(report_cases(std::vector{result}, make_options(format)), has(mark));
  CHECK_THAT(render_comparison({result, make_gpu_result("Model B")}, {.format = format}), has(mark));
}

TEST_CASE("CSV has one row per case, and the documented columns") {
  const std::string text = report_cases(std::vector{make_gpu_result()}, Format::csv);
  CHECK(std::ranges::count(text, '\n') == std::ssize(make_gpu_result().records));  // a header, and no ceiling
  const std::string header = fmt::format(",{},", text.substr(0, text.find('\n')));
  for (const char* column : {"device",       "origin",
                             "benchmark",    "strategy",
                             "op",           "space",
                             "type",         "atomic_type",
                             "weighted",     "addresses",
                             "bins",         "points",
                             "at",           "distribution",
                             "events",       "seconds",
                             "events_per_s", "events_per_clock",
                             "bogogflops",   "events_per_s_per_bogogflop",
                             "verified",     "version",
                             "clock_mhz",    "spread"}) {
    CHECK_THAT(header, has(fmt::format(",{},", column)));
  }
}

TEST_CASE("a device's name stays text") {
  const std::vector results{make_gpu_result(hostile_name)};
  CHECK_THAT(report_cases(results, Format::csv),
             has("\n\"'=1+1 </script>") && has(R"(""q"", *é*",measured,)"));
  CHECK(nlohmann::json::parse(report_cases(results, Format::json))[0]["device"] == hostile_name);
  CHECK_THAT(render_all_reports(Format::markdown), has("a\\|b") && has("&lt;script>") && has("\\*é\\*"));
  CHECK_THAT(render_comparison(results, {.format = Format::markdown}), !has("<script") && !has("a|b"));
  CHECK_THAT(render_all_reports(Format::latex), has("5\\%") && !has("\\end{x}"));
  CHECK_THAT(render_all_reports(Format::html), !has("<script>pwned"));
  CHECK_THAT(report_cases(std::vector{make_gpu_result("A\x1b[2J\nB")}, Format::table), has("A [2J B"));
}

TEST_CASE("every format is valid UTF-8 without bidirectional controls, whatever the name and label") {
  const std::string right_to_left_override{'\xE2', '\x80', '\xAE'};
  const std::string name = "A" + right_to_left_override + "B\xFF\xC3 \xED\xA0\x80\x80";
  Result result = make_gpu_result(name);
  result.label = name;
  const Format format = GENERATE(from_range(get_enum_values<Format>()));
  INFO(get_name(format));
  for (const std::string& text : {report_cases(std::vector{result}, make_options(format)),
                                  render_comparison({result}, {.format = format})}) {
    CHECK_FALSE(text.contains(right_to_left_override));
    CHECK((text.contains("u202E") || text.contains("u202e")));
    CHECK_NOTHROW(nlohmann::json(text).dump());  // throws on invalid UTF-8
  }
  CHECK(make_printable("é" + right_to_left_override + "\xFF\n") == "é\\u202E\uFFFD ");
}

TEST_CASE("a wide table is split into panels, without the rows that are empty in a panel") {
  Table table;
  const std::vector<std::string> rows{"first", "second"};
  table.add({"key", "", ColumnRole::key}, rows, std::identity{});
  for (const std::string& row : rows) {
    table.add({row}, rows, [&](const std::string& key) { return key == row ? std::string(10, '1') : ""; });
  }
  const auto panels = split_into_panels(table, {count_characters, 20, 1});
  REQUIRE(panels.size() == 2);
  for (std::size_t i = 0; i < panels.size(); ++i) {
    REQUIRE(panels[i].row_count() == 1);
    CHECK(panels[i].columns.front().cells.front().text == rows[i]);
  }
}
