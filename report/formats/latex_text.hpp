// What LaTeX tables and pgfplots figures share: escaping, text widths and floats.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace atombench {

// Lengths are in tenths of a point. The page is that of the two-column `article` class.
inline constexpr std::size_t latex_text_width = 4680;
inline constexpr std::size_t latex_column_width = 2280;
inline constexpr std::size_t latex_line_height = 95;  // in \footnotesize

// Compiles with pdfLaTeX's default fonts: a letter beyond Latin-1 becomes '?'. A long word can break across
// lines.
std::string escape_latex(std::string_view text);

std::string render_latex_paragraph(std::string_view text);

// An upper estimate of the width in \footnotesize Computer Modern.
std::size_t measure_latex_text(std::string_view text);

// Content that no page break divides.
struct FloatPart {
  std::string body;
  std::size_t height = 0;
};

enum class FloatKind : bool { table, figure };

struct Float {
  FloatKind kind{};
  std::string label;  // reduced to letters, digits and hyphens, and numbered if it repeats
  std::string caption;
  bool spans_columns = true;
  std::string setup;               // commands that are local to the float
  std::vector<FloatPart> parts;    // each is scaled down if the line is narrower
  std::vector<std::string> notes;  // those that do not fit the page follow the float as body text
};

class FloatWriter {
 public:
  // One float, or several if the content is taller than a page.
  std::string render(const Float& content);

 private:
  std::string render_environment(const Float& content, const std::string& body, bool is_continuation);

  std::map<std::string, std::size_t> label_counts_;
  std::size_t float_count_ = 0;
};

}  // namespace atombench
