#include "report/tables/columns.hpp"

#include <fmt/format.h>

namespace atombench {
namespace {

Figure get_value(const CaseResult& case_result, Figure Metrics::* field) {
  return case_result.metrics.*field;
}
Figure get_value(const CaseResult& case_result, Figure Record::* field) { return case_result.record->*field; }

struct ColumnWriter {
  Table& table;
  const ResultSet& result_set;
  const CaseResults& rows;
  bool is_first;

  void operator()(const ValueColumn& column) const {
    add_value_column(table, column, rows, [&](const CaseResult& row) {
      const Cell cell = make_value_cell(row, column);
      return is_first ? make_marked_cell(&row, cell.text) : cell;
    });
  }

  void operator()(SummaryColumns quantity) const {
    const bool is_time = quantity == SummaryColumns::time;
    const std::string unit = is_time ? "" : "G/s";
    const auto format = [&](Figure seconds, Figure rate) {
      return is_time ? format_duration(seconds) : format_number(rate, giga);
    };
    const std::string_view statistic = get_statistic_name(rows);
    const std::string_view quantity_name = is_time ? "time" : "rate";
    table.add({std::string(statistic.empty() ? quantity_name : statistic), unit}, rows,
              [&](const CaseResult& row) {
                return make_marked_cell(&row, format(row.metrics.seconds, row.metrics.events_per_s));
              });
    if (statistic.empty()) {
      table.add({"is the", "", ColumnRole::word}, rows, [](const CaseResult& row) {
        return std::string(row.metrics.seconds ? get_statistic_name({&row, 1}) : "");
      });
    }
    table.add({"95% CI", "±"}, rows,
              [](const CaseResult& row) { return format_percent(row.metrics.uncertainty); });
    table.add({"best", unit}, rows, [&](const CaseResult& row) {
      return row.record->seconds.size() > 1 ? format(row.metrics.best_seconds, row.metrics.best_events_per_s)
                                            : "";
    });
  }

  void operator()(const RatioColumn& column) const {
    table.add({std::string(column.heading), std::string(column.unit)}, rows, [&](const CaseResult& row) {
      const auto parameters = column.get_reference(row.parameters());
      const CaseResult* const reference = parameters ? result_set.find(*parameters) : nullptr;
      return column.reciprocal ? make_ratio_cell(reference, &row) : make_ratio_cell(&row, reference);
    });
  }

  void operator()(const OffsetColumns& columns) const {
    const auto find_offset = [&](const CaseResult& row) {
      const CaseResult* const reference =
          result_set.find(with_strategy(row.parameters(), std::string(columns.reference_strategy)));
      return reference && reference->record != row.record ? compute_time_offset(row, *reference)
                                                          : std::nullopt;
    };
    table.add({std::string(columns.heading), "µs"}, rows, [&](const CaseResult& row) {
      const auto offset = find_offset(row);
      return offset ? fmt::format("{:+.2f}", offset->seconds * mega) : "";
    });
    table.add({std::string(columns.heading), "share"}, rows, [&](const CaseResult& row) {
      const auto offset = find_offset(row);
      return offset ? fmt::format("{:+.2f}%", 100 * offset->share) : "";
    });
  }

  void operator()(ImplementationColumn /*column*/) const {
    table.add({"built as", "", ColumnRole::word}, rows,
              [](const CaseResult& row) { return format_value(to_value(row.record->implementation)); });
  }
};

}  // namespace

Cell make_value_cell(const CaseResult& case_result, const ValueColumn& column) {
  const Figure value = std::visit([&](auto field) { return get_value(case_result, field); }, column.field);
  switch (column.style) {
    case NumberStyle::number: return {format_number(value, column.scale)};
    case NumberStyle::duration: return {format_duration(value)};
    case NumberStyle::scientific: return {format_scientific(value)};
    case NumberStyle::percent: return {format_percent(value)};
    case NumberStyle::ceiling_share: {
      const bool is_noisy = value && (case_result.metrics.noisy || case_result.metrics.noisy_ceiling);
      return {format_percent(value), is_noisy ? Marks{Mark::noisy} : Marks{}};
    }
  }
  return {};
}

std::string_view get_statistic_name(std::span<const CaseResult> rows) {
  const auto has_row = [&](bool is_mean) {
    return std::ranges::any_of(rows, [&](const CaseResult& row) {
      return row.metrics.seconds && row.record->placements.has_value() == is_mean;
    });
  };
  if (!has_row(true)) return "median";
  return has_row(false) ? "" : "mean";
}

Table make_spec_table(std::string_view title, const CaseTableSpec& spec, const ResultSet& result_set,
                      const CaseResults& rows) {
  Table table =
      make_case_table(spec.title.empty() ? title : spec.title, get_parameters(rows), spec.key_labels);
  for (const ColumnSpec& column : spec.columns)
    std::visit(ColumnWriter{table, result_set, rows, &column == spec.columns.data()}, column);
  return table;
}

}  // namespace atombench
