#include "overfit/io/write_analysis.hpp"

#include <fmt/core.h>

#include <ostream>

#include "io/write/analysis_parts.hpp"
#include "io/write/bound_parts.hpp"
#include "io/write/escape.hpp"
#include "io/write/number_text.hpp"
#include "io/write/occam_parts.hpp"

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
      analysis.law && !analysis.law->is_exact()
          ? fmt::format(
                ", and $\\approx$ an estimate from {} samples; intervals have confidence {}",
                analysis.law->total().get_str(), exact_text(analysis.options.confidence))
          : "");
  out << "\\end{table}\n";
}

void write_occam_parts(std::ostream& out, const Analysis& analysis, Format format) {
  if (analysis.guarantees) write_guarantees(out, *analysis.guarantees, format);
  if (analysis.occam) write_occam(out, *analysis.occam, analysis, format);
}

/// CSV holds one table: that of the most particular thing that was asked for.
Table csv_table(const Analysis& analysis) {
  if (analysis.occam) return occam_table(*analysis.occam, analysis, false);
  if (analysis.guarantees) return guarantees_table(*analysis.guarantees, false);
  return full_curve_table(analysis);
}

}  // namespace

void write_analysis(std::ostream& out, const Analysis& analysis, Format format) {
  switch (format) {
    case Format::text:
      write_analysis_text(out, analysis);
      write_bound_table(out, analysis, analysis.bounds, format);
      return write_occam_parts(out, analysis, format);
    case Format::json:
      return write_analysis_json(out, analysis);
    case Format::csv:
      return write_table(out, csv_table(analysis), format);
    case Format::latex:
      write_analysis_latex(out, analysis);
      write_bound_table(out, analysis, analysis.bounds, format);
      return write_occam_parts(out, analysis, format);
    default:
      refuse_format(format, "an analysis");
  }
}

}  // namespace overfit
