#include "report/formats/latex_text.hpp"

#include <fmt/format.h>

#include <cctype>
#include <regex>

#include "report/formats/text.hpp"

namespace atombench {
namespace {

// The text height, less a caption of three lines.
constexpr std::size_t max_float_height = 4900;
// LaTeX's queue holds 52 floats, and the document has floats of its own.
constexpr std::size_t max_queued_floats = 16;
constexpr std::size_t max_unbroken_length = 20;
constexpr std::size_t max_label_length = 60;

// The Latin-1 letters except eth and thorn, which the default font encoding lacks.
bool is_accented_letter(std::string_view character) {
  return character >= "À" && character <= "ÿ" && character.size() == 2 &&
         !std::string_view("ÐÞðþ").contains(character);
}

std::string make_slug(std::string_view text) {
  std::string slug;
  for (const char byte : text.substr(0, max_label_length)) {
    if (const auto code = static_cast<unsigned char>(byte); std::isalnum(code) != 0) {
      slug += static_cast<char>(std::tolower(code));
    } else if (!slug.empty() && !slug.ends_with('-')) {
      slug += '-';
    }
  }
  if (slug.ends_with('-')) slug.pop_back();
  return slug;
}

}  // namespace

std::string escape_latex(std::string_view text) {
  static const std::map<std::string_view, std::string_view> commands{
      {"\\", "\\textbackslash{}"},
      {"{", "\\{"},
      {"}", "\\}"},
      {"$", "\\$"},
      {"&", "\\&"},
      {"#", "\\#"},
      {"%", "\\%"},
      {"_", "\\_"},
      {"^", "\\textasciicircum{}"},
      {"~", "$\\sim$"},
      {"<", "\\textless{}"},
      {">", "\\textgreater{}"},
      {"|", "\\textbar{}"},
      {"[", "{[}"},
      {"]", "{]}"},
      {"*", "{*}"},
      {"`", "{}`"},
      {"×", "$\\times$"},
      {"÷", "$\\div$"},
      {"±", "$\\pm$"},
      {"µ", "$\\mu$"},
      {"†", "$^\\dagger$"},
      {"‡", "$^\\ddagger$"},
      {"≈", "$\\approx$"},
      {"§", "$^\\mathsection$"},
      {"¶", "$^\\mathparagraph$"},
      {"°", "$^\\circ$"},
      {"◊", "$^\\diamond$"},
      {"–", "--"},
      {"…", "\\dots{}"},
  };
  const std::string printable = make_printable(text);
  std::string escaped;
  std::size_t word_length = 0;
  for (const std::string_view character : split_characters(printable)) {
    word_length = character == " " ? 0 : word_length + 1;
    if (word_length > 0 && word_length % max_unbroken_length == 0) escaped += "\\allowbreak{}";
    if (character == "-" && escaped.ends_with('-')) escaped += "{}";  // not a dash ligature
    if (const auto found = commands.find(character); found != commands.end()) {
      escaped += found->second;
    } else {
      escaped += character.size() == 1 || is_accented_letter(character) ? character : "?";
    }
  }
  static const std::regex power(R"(\b2\\textasciicircum\{\}(\d{1,2})\b)");
  return text.contains('^') ? std::regex_replace(escaped, power, "$$2^{$1}$$") : escaped;
}

std::string render_latex_paragraph(std::string_view text) {
  return fmt::format("{{\\noindent\\raggedright\\footnotesize {}\\par}}\n", escape_latex(text));
}

std::size_t measure_latex_text(std::string_view text) {
  const auto measure_character = [](std::string_view character) -> std::size_t {
    if (std::string_view(" .,:;!'ijlf").contains(character)) return 29;
    if (std::string_view("()-rst").contains(character)) return 34;
    if (std::string_view("0123456789/?*–†‡acegoz").contains(character)) return 43;
    if (std::string_view("bdhknpquvxy").contains(character)) return 48;
    return std::string_view("MWm%#…Ææ").contains(character) ? 100 : 67;
  };
  std::size_t width = 0;
  for (const std::string_view character : split_characters(text)) width += measure_character(character);
  return width;
}

std::string FloatWriter::render(const Float& content) {
  std::string text;
  FloatPart page{content.setup};
  for (const FloatPart& part : content.parts) {
    if (page.height > 0 && page.height + part.height > max_float_height) {
      text += render_environment(content, page.body, !text.empty());
      page = {content.setup};
    }
    page.body += fmt::format(
        "\\resizebox{{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}}{{!}}{{%\n{}}}"
        "\\par\\smallskip\n",
        part.body);
    page.height += part.height;
  }
  const std::size_t line_width = content.spans_columns ? latex_text_width : latex_column_width;
  std::string trailing_notes;
  for (const std::string& note : content.notes) {
    if (note.empty()) continue;
    page.height += (measure_latex_text(note) / line_width + 1) * latex_line_height;
    (page.height > max_float_height ? trailing_notes : page.body) += render_latex_paragraph(note);
  }
  return text + render_environment(content, page.body, !text.empty()) + trailing_notes;
}

std::string FloatWriter::render_environment(const Float& content, const std::string& body,
                                            bool is_continuation) {
  const bool is_table = content.kind == FloatKind::table;
  std::string label = fmt::format("{}:atombench-{}", is_table ? "tab" : "fig", make_slug(content.label));
  if (const std::size_t count = ++label_counts_[label]; count > 1) label += fmt::format(":{}", count);
  const std::string caption = fmt::format("\\caption{{{}{}}}\\label{{{}}}\n", escape_latex(content.caption),
                                          is_continuation ? " (continued)" : "", label);
  const bool flushes_queue = ++float_count_ % max_queued_floats == 0;
  return fmt::format("\\begin{{{0}{1}}}[tp]\n\\centering\\footnotesize\n{2}\\end{{{0}{1}}}\n{3}\n",
                     is_table ? "table" : "figure", content.spans_columns ? "*" : "",
                     is_table ? caption + "\\smallskip\n" + body : body + caption,
                     flushes_queue ? "\\clearpage\n" : "");
}

}  // namespace atombench
