#include "overfit/io/write_analysis.hpp"

#include <fmt/core.h>

#include <ostream>

#include "io/write/analysis_parts.hpp"
#include "io/write/bound_parts.hpp"
#include "io/write/escape.hpp"

namespace overfit {
namespace {

void write_analysis_latex(std::ostream& out, const Analysis& analysis) {
  out << "\\begin{table}\n\\centering\n";
  write_table(out, short_curve_table(analysis), Format::latex);
  out << fmt::format(
      "\\caption{{The probability of overfitting and its bounds for $L = {}$, $\\ell = {}$, "
      "$D = {}$ and the {} rule, rounded to four digits. A star marks a vacuous bound{}.}}\n",
      analysis.split.objects(), analysis.split.train(), analysis.matrix.classifiers(),
      escape_latex(analysis.options.rule.name()),
      analysis.law && !analysis.law->is_exact() ? ", and $\\approx$ an estimate" : "");
  out << "\\end{table}\n";
}

}  // namespace

void write_analysis(std::ostream& out, const Analysis& analysis, Format format) {
  switch (format) {
    case Format::text:
      write_analysis_text(out, analysis);
      return write_bound_table(out, analysis, analysis.bounds, format);
    case Format::json:
      return write_analysis_json(out, analysis);
    case Format::csv:
      return write_table(out, full_curve_table(analysis), format);
    case Format::latex:
      write_analysis_latex(out, analysis);
      return write_bound_table(out, analysis, analysis.bounds, format);
    default:
      refuse_format(format, "an analysis");
  }
}

}  // namespace overfit
