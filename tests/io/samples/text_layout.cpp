#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "tests/io/samples/user_files.hpp"

namespace atombench::testing {
namespace {

DataRequest request_column(std::string_view column) {
  return column.empty() ? DataRequest{} : DataRequest{.column = std::string(column)};
}

TEST_CASE("a file with one plausible reading is read") {
  const auto [text, column] = GENERATE(table<std::string_view, std::string_view>({
      // Comments.
      {"# levels at the north gauge\n1 4\n2 8.5\n", "@2"},
      {"# north gauge, raw, unfiltered\n1,4\n2,8.5\n", "@2"},
      {"# 2 levels\n4\n8.5\n", ""},
      {"4\n#pause \"\n  # more\n8.5\n# end", ""},
      {"id;h\n# 1,2,3\na;4\n#b;5\nc;8,5\n", "h"},
      {"#h,t\n4,1\n8.5,2\n", "h"},
      {"# t h\n# in metres above the datum\n1 4\n2 8.5\n", "h"},
      {"# t,h\n1,4\n2,8.5\n", "@2"},
      // Delimiters inside cells.
      {"key,h\nab|11|c,4\nab|12|c,8.5\n", "@2"},
      {"key,h\na;11;c,4\na;12;c,8.5\n", ""},
      {"key;h\na,11,c;4\na,12,c;8.5\n", "@2"},
      {"a;4,0\nb;8,5\n", "@2"},
      {"Time, s;Level, m\n1,5;4,0\n2,5;8,5\n", "@2"},
      {"run 1 a,4\nrun 2 a,8.5\n", "@2"},
      {"1, 4\n2, 8.5\n", "@2"},
      {"t h\n1,5 4,0\n2,5 8,5\n", "@2"},
      {"Water level\n4,0\n8,5\n", ""},
      // Row names, mixed whitespace and short rows.
      {"\"t\" \"h\"\n\"1\" 7 4\n\"2\" 9 8.5\n", "h"},
      {"\"h\"\n\"1\" 4\n\"2\" 8.5\n", ""},
      {"t\th\nnorth\t7\t4\nsouth\t9\t8.5\n", "h"},
      {"   \t H T\nnorth \t4  10\nsouth \t\t8.5  11\n", "H"},
      {"id,h,note\na,4\nb,8.5,wet\n", "h"},
      {"id,h,note\na,4\nb,8.5,wet\n", ""},
      // Titles.
      {"Levels at the gauge\nt h\n1 4\n2 8.5\n", "@2"},
      {"Levels\n\"\"\nh\n4\n8.5\n", ""},
      {"Gauge 7\nh\n4\n8.5\n", ""},
      {"gauge,7\nt,h\n1,4\n2,8.5\n", "h"},
      {"Levels\n1\t4\n2\t8.5\n", "@2"},
      {"2001,4\n2002,8.5\n", "@2"},
  }));
  CAPTURE(text, column);
  CHECK(get_samples(read_bytes(text, request_column(column))) == Values{4, 8.5});
}

TEST_CASE("a first row of numbers is data unless it resembles labels") {
  CHECK(get_samples(read_bytes("0\n17\n4\n")) == Values{0, 17, 4});
  CHECK(get_samples(read_bytes("a,1999\nb,2004\n", {.column = "@2"})) == Values{1999, 2004});
}

TEST_CASE("the error for an ambiguous file names an option that resolves it") {
  const auto [text, message, request,
              expected] = GENERATE(table<std::string_view, std::string, DataRequest, Values>({
      {"# count size\n4,25\n7,50\n",
       R"("4" "25" (--delimiter comma))",
       {.column = "@1", .delimiter = Delimiter::comma},
       {4, 7}},
      {"# count size\n4,25\n7,50\n",
       R"("4,25" (--delimiter none --decimal ,))",
       {.decimal_mark = ','},
       {4.25, 7.5}},
      {"Counts\n4,25\n7,50\n",
       "--delimiter none",
       {.column = "@1", .delimiter = Delimiter::none},
       {4.25, 7.5}},
      {"a|11|c,4.5\na|12|c,8\n", "--delimiter bar", {.column = "@2", .delimiter = Delimiter::bar}, {11, 12}},
      {"1,5 2,5\n3,5 4,5\n",
       "--delimiter space",
       {.column = "@1", .delimiter = Delimiter::space},
       {1.5, 3.5}},
      {"town,1990,2000\na,4,5\nb,6,7\n", "--header 1", {.column = "@2", .header_line = 1}, {4, 6}},
      {"town,1990,2000\na,4,5\nb,6,7\n",
       "--header none",
       {.column = "@2", .header_line = no_header},
       {1990, 4, 6}},
      {"2020\n4\n6\n", "--header 1", {.header_line = 1}, {4, 6}},
      {",0\n0,31\n1,47\n", "--header 1", {.column = "@2", .header_line = 1}, {31, 47}},
      {"0,1\n0.5,31\n0.7,47\n", "--header 1", {.column = "@2", .header_line = 1}, {31, 47}},
      {"nm,400\n1,31\n2,47\n", "--header 1", {.column = "@2", .header_line = 1}, {31, 47}},
      {"Levels\nh\n4\n6\n", "--header", {.header_line = 2}, {4, 6}},
      {"h\n<0.1\n<0.1\n4\n6\n", "--missing", {.missing_values = {"<0.1"}}, {4, 6}},
      {"h\nND\n4\n6\n", "--missing", {.missing_values = {"ND"}}, {4, 6}},
      {"<LOQ\n4\n6\n", "--missing", {.missing_values = {"<LOQ"}}, {4, 6}},
      {"h\n4\n#DIV/0!\n6\n", "--missing", {.missing_values = {"#DIV/0!"}}, {4, 6}},
      {"t,h\n1,4\n2,6\n3,***\n", "--missing", {.column = "h", .missing_values = {"***"}}, {4, 6}},
      {"k,h\na,4\nb,6\nSUM:,10\n",
       R"(--missing "SUM:")",
       {.column = "h", .missing_values = {"SUM:"}},
       {4, 6}},
      {"k,h\na,\"1,234\"\nb,6\n", "(--decimal .)", {.decimal_mark = '.'}, {1234, 6}},
      {"k,h\na,\"1,234\"\nb,6\n", "(--decimal ,)", {.decimal_mark = ','}, {1.234, 6}},
      {"k;h\na;-1.234.567,5\nb;6\n", "--decimal ,", {.decimal_mark = ','}, {-1234567.5, 6}},
  }));
  CAPTURE(text);
  CHECK_THROWS_WITH(read_bytes(text, {.column = request.column}), ContainsSubstring(message));
  CHECK(get_samples(read_bytes(text, request)) == expected);
}

TEST_CASE("a row whose cells cannot be assigned to columns is rejected") {
  const std::string_view text =
      GENERATE(as<std::string_view>{}, "k,h\na,1,5\nb,2,5\n", "k,h\na,1\nb\nc,2\n", "h t\n1 2\n3\n4 5\n");
  CHECK_THROWS_WITH(read_bytes(text, {.column = "h"}), ContainsSubstring("expected 2 cells"));
}

TEST_CASE("the --header option must name a line with cells") {
  CHECK_THROWS_WITH(read_bytes("\nx\n1\n", {.header_line = 1}), ContainsSubstring("line 1: --header"));
}

TEST_CASE("every skipped line is counted") {
  const UserData data =
      read_bytes("Long title\n# a\nk,h\na,1\n\n#b,2\nc,-999.0\nd,3\n\n", {.missing_values = {"-999"}});
  CHECK(get_samples(data) == Values{1, 3});
  CHECK(data.summary.title_lines == 1);
  CHECK(data.summary.comment_lines == 2);
  CHECK(data.summary.blank_lines == 1);
  CHECK(data.summary.missing_rows == 1);
  CHECK(read_bytes("Water level\n\"\"\n4\n").summary.missing_rows == 1);
}

}  // namespace
}  // namespace atombench::testing
