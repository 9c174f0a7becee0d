#include <fmt/format.h>

#include "tests/report/reports.hpp"

using namespace atombench;
using namespace atombench::fixtures;
using namespace atombench::testing;

namespace {

std::string render_markdown_table(const std::vector<Result>& results, TableId table_id) {
  return render_comparison(results, {.format = Format::markdown, .table_ids = {table_id}});
}

}  // namespace

TEST_CASE("the generations table has each workload in three metrics, with its interval") {
  CHECK_THAT(
      render_markdown_table({make_gpu_result()}, TableId::generations),
      has("| Model A | Hopper | 2022 |") &&
          has(" | 0.500 | 10.0 | 0.250 | 0.4% | 600 | 12,000 | 300 | 0.4% | 1.25 | 25.0 | 0.625 | 0.4% "
              "| 3.00 | 60.0 | 1.50 | 0.4% |\n"));
}

TEST_CASE("a generations cell is filled only by a case with exactly its parameters") {
  Result result = make_gpu_result();
  Parameters& parameters = find_record(result, make_add_parameters(Type::f32, contention_rows[0])).parameters;
  SECTION("another ordering") { parameters.ordering = Ordering::seq_cst; }
  SECTION("another version") { ++parameters.version; }
  CHECK_THAT(render_markdown_table({result}, TableId::generations), !has("0.500") && has("| 600 |"));
}

TEST_CASE("the generations table marks an inference, and names its GPUs and source") {
  Result result = make_gpu_result();
  result.origin = Origin::quoted;
  result.source = "a paper";
  find_record(result, make_classic_histogram(1)).note = "the input is constant";
  CHECK_THAT(render_markdown_table({result}, TableId::generations),
             has("| Model A† |") && has("| 1.25? |") && has("| 3.00 |") &&
                 has("Inferred for Model A: the input is constant.") && has("Quoted for Model A: a paper."));
}

TEST_CASE("the short form has one GPU per architecture, and prefers a measured one") {
  std::vector results{make_gpu_result("Measured Hopper"), make_gpu_result("Quoted Hopper"),
                      make_gpu_result("Quoted Ada")};
  results[1].origin = results[2].origin = Origin::quoted;
  results[2].device.capability = {8, 9};
  CHECK_THAT(render_markdown_table(results, TableId::short_generations),
             has("Measured Hopper") && has("Quoted Ada") && !has("Quoted Hopper"));
  CHECK_THAT(report_summary(std::vector{make_gpu_result("Mine")}, results, make_options()),
             has("Measured Hopper") && has("Mine (this run)") && !has("Quoted Hopper"));
}

TEST_CASE("the short form has the add of 1 only for a GPU that has no other workload") {
  const Record increment = make_record_at_rate(
      make_atomics_parameters(Op::add_one, Type::u32, Space::global, Addresses::per_thread(), Layout::packed),
      171);
  Result result = make_gpu_result();
  result.records.push_back(increment);
  CHECK_THAT(render_markdown_table({result}, TableId::short_generations), !has("171"));
  result.records = {increment};
  CHECK_THAT(render_markdown_table({result}, TableId::short_generations), has("| 171 |"));
}

TEST_CASE("the short form of a run is one panel, whatever the GPU's name") {
  const std::string text =
      report_summary(std::vector{make_gpu_result("RTX PRO 6000 Blackwell Server Edition")},
                     get_stored_results(), make_options());
  CHECK_THAT(text, has("(this run)") && has("Blackwell 2024"));
  CHECK(text.find(" year ") == text.rfind(" year "));
}

TEST_CASE("the default report of the stored results fits two screens, and a filtered one lists the cases") {
  const std::string text = render_comparison(get_stored_results());
  CHECK_THAT(text, has("Generations") && has("--table cases"));
  CHECK(std::ranges::count(text, '\n') <= 100);
  CHECK_THAT(render_comparison(get_stored_results(), {.is_filtered = true}),
             has("seq_cst") && !has("Generations"));
}

TEST_CASE("a fact sheet has latency and the cost of ordering") {
  Result result = make_gpu_result();
  for (const auto& [ordering, rate] : {std::pair{Ordering::relaxed, 640.0}, {Ordering::seq_cst, 64.0}}) {
    Parameters parameters = make_add_parameters(Type::u32, contention_rows[3]);
    parameters.ordering = ordering;
    result.records.push_back(make_record_at_rate(parameters, rate));
  }
  for (const auto& [type, cycles] : {std::pair{Type::u32, 390.0}, {Type::f32, 400.0}}) {
    Parameters parameters = make_add_parameters(type, contention_rows[0]);
    parameters.measure = Measure::latency;
    result.records.emplace_back(make_record_at_rate(parameters, 1)).latency_clocks = cycles;
  }
  CHECK_THAT(render_markdown_table({result}, TableId::facts),
             has("| atomicAdd | seq\\_cst |\n|--:|--:|\n| 640 | 64.0 |") &&
                 has("| u32 | f32 |\n|--:|--:|\n| 390 | 400 |"));
}
