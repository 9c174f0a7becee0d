#include <catch2/generators/catch_generators.hpp>

#include "report/advice.hpp"
#include "report/numbers.hpp"
#include "tests/report/reports.hpp"

using namespace atombench;
using namespace atombench::fixtures;
using namespace atombench::testing;

namespace {

std::string render_tables(const std::vector<Result>& results) {
  return collapse_spaces(report_cases(results, make_options()));
}

Result make_result(std::vector<Record> records) {
  Result result = make_gpu_result();
  result.records = std::move(records);
  return result;
}

}  // namespace

TEST_CASE("figures are rounded and have units") {
  CHECK(format_number(0.57) == "0.570");
  CHECK(format_number(99.96) == "100");
  CHECK(format_number(1110.4e9, giga) == "1,110");
  CHECK(format_duration(12.344e-6) == "12.34 µs");
  CHECK(format_count(1 << 20) == "2^20");
  CHECK(format_count(614'400) == "614,400");
  CHECK(format_ratio(4.347) == "4.3×");
  CHECK(format_number(std::nullopt).empty());
}

TEST_CASE("the histogram table names the winner, its speedup, GB/s and share of the read limit") {
  Result result = make_gpu_result();
  CHECK_THAT(render_tables({result}), has("256 4.00 800 900 cub 225× 3,600 90%\n"));
  CHECK_THAT(render_tables({result}), has("4,096 4.00 800 90.0 tuned 200× 3,200 80%\n"));
  Record& baseline = find_record(result, make_uniform_histogram("cub", 256));
  slow_down(baseline, 900 / 804.0);
  CHECK_THAT(render_tables({result}), has("800 804 cub/tuned") && has("within noise"));
  baseline.outcome = Outcome::wrong;
  baseline.note = "the last bin misses its upper edge";
  CHECK_THAT(render_tables({result}), has("800 804! tuned") && has("the last bin misses its upper edge"));
}

TEST_CASE("a share of a noisy ceiling is marked") {
  Result result = make_gpu_result();
  find_record(result, make_read_ceiling()).disturbed = true;
  CHECK_THAT(render_tables({result}), has("4,096 4.00 800 90.0 tuned 200× 3,200 80%~\n"));
}

TEST_CASE("the density tables have errors, pairs, efficiency, the precision ratio and atomics") {
  Result result = make_gpu_result();
  Parameters scatter = make_classic_density(Type::f32);
  scatter.strategy = "scatter";
  result.records.emplace_back(make_record_at_rate(scatter, 0.01)).atomics = 500 * classic::events;
  const std::string text = render_tables({result});
  CHECK_THAT(text, has(" 30.0 2.0e-07\n") && has("f64 922 18.4 2.0×\n") && has("\n5.00 500\n"));
}

TEST_CASE("the summary leads with same against independent addresses") {
  const std::string text =
      collapse_spaces(report_summary(std::vector{make_gpu_result()}, get_quoted_results(), make_options()));
  CHECK_THAT(text, has("global f32 0.500 3.00 100 600 6.0× 1,200× native\n") && has("Model A (this run)"));
  CHECK(text.find("Same address against") < text.find("Histogram"));
}

TEST_CASE("an atomic's row names its implementation") {
  Result result = make_gpu_result();
  find_record(result, make_add_parameters(Type::f64, contention_rows[0])).implementation =
      Implementation::cas_loop;
  CHECK_THAT(render_tables({result}), has(" native\n") && has(" cas-loop\n"));
}

TEST_CASE("classic prints the 2012 lines in true units, and the range over placements") {
  Result result = make_gpu_result();
  Parameters shifted = make_classic_histogram(classic::bins);
  shifted.offset = 128;
  result.records.push_back(make_record_at_rate(shifted, 6.5));
  const std::string text = report_classic(std::vector{result}, get_quoted_results(), Format::markdown);
  CHECK_THAT(
      text, has("Device name: NVIDIA Model A\nBogoGFLOPS: 50000.0\n"
                "Single precision: time = 20.480 ms, efficiency metric = 36.86\n"
                "Double precision: time = 40.960 ms, efficiency metric = 18.43\n"
                "Atomic abuse: time = 0.205 ms, events/sec = 3000000000, events/sec/bogoGFLOP = 60000.00\n"));
  CHECK_THAT(text, has("3.00 to 6.50 G events/s") && has("reconstruction") && has("0.42×‡"));
  CHECK_THAT(text, has("GTX 295") && !has("RTX 4090"));
}

TEST_CASE("timers show their offset from CUPTI, and reductions their gaps") {
  Record naive = make_timed_record(make_overhead_parameters(Study::reduction, "naive"), 50e-6);
  naive.parameters.events = 1000;
  naive.busy_seconds = 20e-6;
  Record fused = make_timed_record(with_strategy(naive.parameters, "fused"), 10e-6);
  const std::string text = render_tables({make_result(
      {make_timed_record(make_overhead_parameters(Study::timers, "cupti"), 1e-3),
       make_timed_record(make_overhead_parameters(Study::timers, "host"), 1.01e-3), naive, fused})});
  CHECK_THAT(text, has("+10.00 +1.00%") && has("20.00 µs 30.00 µs") && has("5.0×"));
}

TEST_CASE("a GPU is compared with the CPU's best strategy, with and without the transfer") {
  const Result cpu{.device = {.kind = DeviceKind::cpu, .name = "Model C", .threads = 16},
                   .records = {make_record_at_rate(make_uniform_histogram("atomic", 4096), 0.1),
                               make_record_at_rate(make_uniform_histogram("private", 4096), 8)}};
  Result result = make_gpu_result();
  result.records.emplace_back(make_record_at_rate(make_uniform_histogram("tuned", 4096), 12))
      .parameters.transfer = Transfer::included;
  const std::string text = render_tables({result, cpu});
  CHECK_THAT(text, has("CPU, 16 threads") && has("private") && has(" 100× ") && has(" 1.50× "));
}

TEST_CASE("failures, skips and partial runs are reported") {
  Result result = make_gpu_result();
  result.partial = true;
  set_outcome(find_record(result, make_uniform_histogram("tuned", 256)), Outcome::failed,
              "bin 3 is 7, expected 8");
  set_outcome(find_record(result, make_uniform_histogram("cub", 256)), Outcome::skipped, "needs 35 GB");
  CHECK_THAT(render_tables({result}),
             has("4.00 failed skipped global") && has("bin 3 is 7, expected 8") && has("needs 35 GB"));
  CHECK_THAT(report_summary(std::vector{result}, {}, Format::markdown), has("FAILED") && has("Partial run"));
}

TEST_CASE("a benchmark without declared tables gets times and rates") {
  const std::string text = collapse_spaces(report_cases(std::vector{make_gpu_result()}, Format::table));
  CHECK_THAT(text, has("Histogram (") && has("tuned 4,096 335.5 µs 0.4% 333.9 µs 800\n"));
}

TEST_CASE("a heading names the statistic of its rows") {
  Result result = make_result({make_record_at_rate(make_add_parameters(Type::f32, contention_rows[0]), 1),
                               make_record_at_rate(make_add_parameters(Type::f64, contention_rows[0]), 2)});
  CHECK_THAT(render_tables({result}), has("median") && !has("mean"));
  result.records[0].placements = 11;
  CHECK_THAT(render_tables({result}), has("f32 1.00 mean ") && has("f64 2.00 median "));
  result.records[1].placements = 11;
  CHECK_THAT(render_tables({result}), has("mean") && !has("median"));
}

TEST_CASE("two workload versions in one run have separate tables, each with its ratios") {
  Result result = make_result({});
  for (const auto& [version, tuned_rate] : {std::pair{7, 40.0}, {8, 80.0}}) {
    result.records.emplace_back(make_record_at_rate(make_uniform_histogram("global", 256), 4))
        .parameters.version = version;
    result.records.emplace_back(make_record_at_rate(make_uniform_histogram("tuned", 256), tuned_rate))
        .parameters.version = version;
  }
  CHECK_THAT(render_tables({result}), has("(version=7 ") && has(" 4.00 40.0 tuned 10.0× ") &&
                                          has("(version=8 ") && has(" 4.00 80.0 tuned 20.0× "));
}

TEST_CASE("a limited thread count and counters beyond the L2 are marked in every table") {
  Result result = make_gpu_result();
  result.device.l2_bytes = 1000;
  find_record(result, make_add_parameters(Type::f32, contention_rows[0])).limited_threads = 1024;
  find_record(result, make_add_parameters(Type::f32, contention_rows[3])).counter_bytes = 1001;
  const TableId table_id = GENERATE(TableId::generations, TableId::short_generations, TableId::bare_adds,
                                    TableId::cases, TableId::facts, TableId::contention, TableId::details);
  CHECK_THAT(render_comparison({result}, {.table_ids = {table_id}}),
             has("0.500§") && has("600¶") && has("too few threads"));
}

TEST_CASE("a run is marked if its clock deviates from the reported one, or its code is older than the GPU") {
  Result result = make_gpu_result();
  const auto render = [&] {
    return render_comparison({result}, {.format = Format::markdown, .table_ids = {TableId::generations}});
  };
  result.build.code = result.device.capability;
  result.device.clock_mhz = 1900;
  CHECK_THAT(render(), has("| Model A |"));
  result.device.clock_mhz = GENERATE(1700, 2600);
  CHECK_THAT(render(), has("| Model A° |") && has("The measured clock is 2000 MHz"));
  result.device.capability = {8, 6};
  result.build.code = {8, 0};
  CHECK_THAT(render(), has("| Model A°◊ |") && has(R"(The code is for sm\_80, but the GPU is sm\_86.)"));
}

TEST_CASE("advice names the winner, and omits a range that the workload lacks") {
  Result result = make_gpu_result();
  for (Record& record : result.records) record.parameters.lo = record.parameters.hi = std::nullopt;
  Parameters workload = with_strategy(make_uniform_histogram("", 4096), std::nullopt);
  workload.lo = workload.hi = std::nullopt;
  const std::vector workloads{WorkloadContention{workload, BinContention{0.25, 8}}};
  CHECK(make_advice_lines(std::vector{result}, workloads, make_options().tables) ==
        std::vector<std::string>{
            "In 4,096 bins, the hottest holds 25% of the samples, and the effective number of bins is 8.00.",
            "Fastest on the Model A: tuned, at 200× the speed of naive atomics."});
}

TEST_CASE("a case's name has its version only if that is superseded") {
  Parameters parameters = make_uniform_histogram("tuned", 256);
  CHECK_THAT(format_short_case_name(parameters), !has("version"));
  CHECK_THAT(format_short_case_name(make_classic_histogram(1)), !has("version"));
  parameters.version = 1;
  CHECK_THAT(format_short_case_name(parameters), has("version=1"));
}
