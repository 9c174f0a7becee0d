#include <fmt/format.h>

#include "report/html/scripts.hpp"
#include "tests/report/reports.hpp"
#include "tests/support/temporary_directory.hpp"

using namespace atombench;
using namespace atombench::fixtures;
using namespace atombench::testing;

TEST_CASE("the HTML page draws its charts in a browser, and its controls work") {
  if (chart_library().empty()) SKIP("this build has no chart library");
  if (!run_shell_command("command -v chromium >/dev/null")) SKIP("needs chromium");
  std::vector<Result> results = make_mixed_results();
  find_record(results.back(), make_add_parameters(Type::f32, contention_rows[0])).limited_threads = 1024;
  const TemporaryDirectory directory;
  const auto page =
      directory.write("page.html", render_comparison(results, {.format = Format::html}) + "<script>" +
                                       read_file("tests/report/exercise_page.js") + "</script>");
  // Chromium does not start as root with its sandbox.
  REQUIRE(run_shell_command(fmt::format(
      "cd {:?} && chromium --headless --disable-gpu --no-first-run --disable-background-networking "
      "--disable-component-update --disable-sync --disable-quic $([ $(id -u) = 0 ] && echo --no-sandbox) "
      "--user-data-dir=profile --virtual-time-budget=60000 --dump-dom page.html >output.html 2>log",
      page.parent_path().string())));
  const std::string output = read_file(directory.path() / "output.html");
  CHECK_THAT(output, has("charts: generations contention penalty ") && has(" bins precision\n"));
  CHECK_THAT(output, has("rate: 1.25~ 0.500§ 600, table in G/s, findings in G events/s\n"));
  CHECK_THAT(
      output,
      has("per-bogogflop: 25.0~ 10.0§ 12,000, table in k/s/BGF, findings in k events/s per BogoGFLOP\n"));
  CHECK_THAT(output, has("per-clock: 0.625~ 0.250§ 300, table in /cycle, findings in events per cycle\n"));
  CHECK_THAT(output, has("saved: atombench-generations-per-clock.svg\n"));
  CHECK_THAT(output, has("source named: true, name is text: true, skip noted: true\n"));
  CHECK_THAT(output, has("filter: tuned 4,096\n"));
  CHECK_THAT(output, has("GTX 680 shown: true, after deselection: false\n"));
  CHECK_THAT(output, has("broken links: 0, requests: 0, errors: none\n"));
}
