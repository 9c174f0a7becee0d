// Several runs of one GPU model: the changes between two, and the outliers among many.
#include <fmt/format.h>

#include <cmath>

#include "compare/aggregate.hpp"
#include "compare/change.hpp"
#include "core/containers.hpp"
#include "report/tables/tables.hpp"

namespace atombench {
namespace {

Fields get_environment_fields(const Result& result) {
  Fields fields = get_fields(result.device);
  append_range(fields, get_fields(result.system));
  append_range(fields, get_fields(result.build));
  return fields;
}

void add_environment_differences(Document& document, const RunPair& pair) {
  const Fields before = get_environment_fields(pair.before->result());
  const Fields after = get_environment_fields(pair.after->result());
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (before[i] != after[i]) rows.push_back(i);
  }
  if (rows.empty()) {
    document.emplace_back(Paragraph{"Both record the same device, system and build."});
    return;
  }
  Table table{.title = "Differences between the two systems"};
  table.add({"", "", ColumnRole::key}, rows, [&](std::size_t i) { return std::string(before[i].name); });
  const auto add_column = [&](const ResultSet& result_set, const Fields& fields) {
    table.add({result_set.name, "", ColumnRole::word}, rows, [&](std::size_t i) {
      return is_set(fields[i].value) ? format_value(fields[i].value) : "not recorded";
    });
  };
  add_column(*pair.before, before);
  add_column(*pair.after, after);
  document.emplace_back(std::move(table));
}

struct ChangeCounts {
  std::map<Verdict, std::size_t> verdict_counts;
  std::vector<double> ratios;

  void add_change(const Change& change) {
    ++verdict_counts[change.verdict];
    if (change.ratio) ratios.push_back(change.ratio->value);
  }
  [[nodiscard]] std::size_t get_count(Verdict verdict) const {
    return verdict_counts.contains(verdict) ? verdict_counts.at(verdict) : 0;
  }
};

std::string summarize_changes(std::string_view subject, const ChangeCounts& counts) {
  std::string text = fmt::format("{}: {} compared", subject, format_quantity(counts.ratios.size(), "case"));
  if (!counts.ratios.empty()) {
    text += fmt::format("; {} faster, {} slower, {} inconclusive", counts.get_count(Verdict::faster),
                        counts.get_count(Verdict::slower), counts.get_count(Verdict::inconclusive));
  }
  if (const std::size_t count = counts.get_count(Verdict::broken); count > 0) {
    text += fmt::format("; {} broken", count);
  }
  return text + '.';
}

// A failed case, whose ratio is 0, deviates most.
const std::pair<const Parameters, double>& find_largest_deviation(const Outlier& outlier) {
  return *std::ranges::max_element(outlier.cases, {},
                                   [](const auto& entry) { return std::abs(std::log(entry.second)); });
}

}  // namespace

void add_change_summary(Document& document, const RunPair& pair, Metric metric) {
  add_environment_differences(document, pair);
  std::map<Benchmark, ChangeCounts> by_benchmark;
  ChangeCounts kernels;
  ChangeCounts overheads;
  for (const Change& change : compare_cases(pair, metric)) {
    const Benchmark benchmark = change.parameters.benchmark;
    by_benchmark[benchmark].add_change(change);
    (benchmark == Benchmark::overheads ? overheads : kernels).add_change(change);
  }
  Table table{.title = fmt::format("From {} to {}", pair.before->name, pair.after->name)};
  table.add({"benchmark", "", ColumnRole::key}, by_benchmark,
            [](const auto& row) { return fmt::to_string(row.first); });
  for (const Verdict verdict : get_enum_values<Verdict>()) {
    const bool is_always_shown =
        verdict == Verdict::faster || verdict == Verdict::slower || verdict == Verdict::within_noise;
    if (!is_always_shown && kernels.get_count(verdict) + overheads.get_count(verdict) == 0) continue;
    table.add({fmt::to_string(verdict)}, by_benchmark,
              [&](const auto& row) { return fmt::to_string(row.second.get_count(verdict)); });
  }
  table.add({"median ratio"}, by_benchmark, [](const auto& row) {
    return row.second.ratios.empty() ? "" : format_ratio(compute_median(row.second.ratios));
  });
  table.notes = {summarize_changes("Kernels", kernels), summarize_changes("Overheads", overheads)};
  document.emplace_back(std::move(table));
}

void add_outliers(Document& document, const ResultSet& result_set) {
  for (const std::string& note : result_set.notes) document.emplace_back(Paragraph{note});
  if (result_set.runs == 1) return;
  const std::string run_count = format_quantity(result_set.runs, "run");
  if (result_set.outliers.empty()) {
    document.emplace_back(
        Paragraph{result_set.runs < min_runs_for_outliers
                      ? fmt::format("Outlier detection needs {} runs, but {} has {}.", min_runs_for_outliers,
                                    result_set.name, result_set.runs)
                      : fmt::format("No outlier among {} of {}.", run_count, result_set.name)});
    return;
  }
  Table table{.title = "Outliers among " + run_count};
  table.add({"label", "", ColumnRole::key}, result_set.outliers,
            [](const Outlier& row) { return row.label; });
  table.add({"cases"}, result_set.outliers,
            [](const Outlier& row) { return format_count(row.cases.size()); });
  table.add({"largest deviation", "÷ median"}, result_set.outliers, [](const Outlier& row) {
    const double ratio = find_largest_deviation(row).second;
    return ratio == 0 ? "failed" : format_ratio(ratio);
  });
  for (const Outlier& row : result_set.outliers) {
    table.notes.push_back(fmt::format("Run {} ({}) deviates most in: {}", row.label, row.file,
                                      format_short_case_name(find_largest_deviation(row).first)));
  }
  document.emplace_back(std::move(table));
}

}  // namespace atombench
