// The program's prose is written once, in a markup that becomes plain text, LaTeX, HTML or SVG.
//
// Mathematics stands between dollar signs, where ^{2} is raised and _{2} lowered. Symbols are
// Unicode: "$δ ≥ ε$" is "delta >= eps" in plain text. A user's text goes in through `named`.
#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace overfit {

/// Markup that shows a user's text as it is, whatever it holds.
[[nodiscard]] std::string named(std::string_view text);

/// A stretch of markup in one style.
struct Stretch {
  std::string text;
  bool is_math = false;
  bool is_name = false;
  int level = 0;  ///< 1 is raised and -1 lowered.
  bool is_italic = false;
};

/// In mathematics, letters are set apart as italic.
[[nodiscard]] std::vector<Stretch> stretches_of(std::string_view markup);

/// ASCII, apart from a user's text. What is lowered is left out.
[[nodiscard]] std::string as_plain(std::string_view markup);
/// The same with its symbols kept.
[[nodiscard]] std::string as_unicode(std::string_view markup);
/// It compiles with any engine and needs no package. A letter that pdfTeX lacks shows there as its
/// code point, and as itself under XeTeX and LuaTeX.
[[nodiscard]] std::string as_latex(std::string_view markup);
[[nodiscard]] std::string as_html(std::string_view markup);

/// Safe in an element and in a quoted attribute.
[[nodiscard]] std::string escape_xml(std::string_view text);

/// The text must be UTF-8.
[[nodiscard]] std::vector<std::string_view> characters_of(std::string_view text);

constexpr std::size_t line_width = 80;

/// Writes plain text in lines of at most `width` characters, broken at blanks but not around "=".
void write_paragraph(std::ostream& out, std::string_view text, std::size_t width = line_width);

}  // namespace overfit
