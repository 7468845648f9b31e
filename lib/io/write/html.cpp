// A document as the body of a page.
#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "exact/quantity_arithmetic.hpp"
#include "io/write/layout.hpp"
#include "io/write/markup.hpp"
#include "io/write/number_text.hpp"

namespace overfit {
namespace {

/// What is known of a value beyond its first digits: its fraction, or more decimals.
std::string detail_html(const Quantity& value) {
  constexpr std::size_t most_digits = 1000;
  if (!value.has_value() || value.is_estimate() || ends_differ(value, 4)) return "";
  if (value.kind() == Quantity::Kind::enclosure ||
      std::max(mpz_sizeinbase(value.exact().get_num_mpz_t(), 10),
               mpz_sizeinbase(value.exact().get_den_mpz_t(), 10)) > most_digits) {
    return as_html(rounded(value, 12));
  }
  const Rational& exact = value.exact();
  const std::string numerator = as_html(typeset(exact.get_num().get_str()));
  if (exact.get_den() != 1) return numerator + "/<wbr>" + exact.get_den().get_str();
  return numerator == as_html(rounded(value)) ? "" : numerator;
}

std::string cell_html(const Datum& datum) {
  const std::string shown = as_html(cell_markup(datum));
  if (std::holds_alternative<Unrounded>(datum)) return fmt::format("<th>{}</th>", shown);
  if (shown == "-") return "<td></td>";
  return fmt::format("<td>{}<small>{}</small></td>", shown, detail_html(quantity_in(datum)));
}

struct HtmlWriter {
  std::ostream& out;

  void operator()(const Paragraph& paragraph) const {
    const std::string text = in_a_row(paragraph.parts);
    if ((paragraph.forms & in::html) != 0 && !text.empty())
      out << "<p>" << as_html(text) << "</p>\n";
  }

  /// A long table starts folded, so that it is printed only by a reader who opens it.
  void operator()(const Display& display) const {
    constexpr std::size_t most_open_rows = 26;
    constexpr std::size_t most_width = 100;
    if ((display.forms & in::html) == 0) return;
    const Layout layout = layout_of(display, in::html, most_width);
    if (layout.parts.empty()) return;
    out << fmt::format("<details{}><summary>{}</summary>\n",
                       display.listing.rows <= most_open_rows ? " open" : "",
                       as_html(display.title));
    for (const Layout::Part& part : layout.parts) {
      out << "<table><thead><tr>";
      for (const Layout::Column& column : part) out << "<th>" << as_html(column.label) << "</th>";
      out << "</tr></thead>\n";
      for (std::size_t row = 0; row < display.listing.rows; ++row) {
        out << "<tr>";
        for (const Layout::Column& column : part) out << cell_html(column.at(row));
        out << "</tr>\n";
      }
      out << "</table>\n";
    }
    out << "<p class=\"note\">" << as_html(in_a_row(layout.legend)) << "</p></details>\n";
  }

  void operator()(const Verbatim& verbatim) const {
    if ((verbatim.forms & in::html) != 0) verbatim.write(out);
  }
};

}  // namespace

void write_html(std::ostream& out, const Document& document) {
  for (const Passage& passage : document.passages) std::visit(HtmlWriter{out}, passage);
  if (!document.notes.empty()) out << "<h2>Notes</h2>\n";
  for (const std::string& note : note_sentences(document.notes, document.spelling))
    out << "<p class=\"note\">" << as_html(note) << "</p>\n";
}

}  // namespace overfit
