#include "overfit/io/write_analysis.hpp"

#include <fmt/core.h>

#include <ostream>

#include "analysis/losses.hpp"
#include "io/write/analysis_parts.hpp"
#include "io/write/bound_parts.hpp"
#include "io/write/escape.hpp"
#include "io/write/method.hpp"
#include "io/write/number_text.hpp"
#include "io/write/occam_parts.hpp"

namespace overfit {
namespace {

void write_analysis_latex(std::ostream& out, const Analysis& analysis) {
  const bool is_exact = !has_estimates(analysis) && !has_wide_enclosures(analysis);
  const std::string method =
      is_exact ? "" : " " + method_sentences(analysis, "$\\approx$", escape_latex);
  // The method of whatever was counted names its rule.
  const std::string rule = !is_exact && (analysis.law || analysis.partial_law)
                               ? ""
                               : " and the " + escape_latex(analysis.options.rule.name()) + " rule";
  write_captioned(
      out, short_curve_table(analysis),
      fmt::format("The probability of overfitting and its bounds for $L = {}$, $\\ell = {}$, "
                  "$D = {}${}, rounded to four digits. A star marks a vacuous bound.{}",
                  analysis.split.objects(), analysis.split.train(), analysis.matrix.classifiers(),
                  rule, method));
}

}  // namespace

void write_analysis(std::ostream& out, const Analysis& analysis, Format format) {
  if (format == Format::json) return write_analysis_json(out, analysis);
  if (format == Format::csv) {
    // It holds one table: that of the most particular thing that was asked for.
    if (analysis.occam) return write_table(out, occam_table(analysis, false), format);
    if (!analysis.guarantees) return write_table(out, full_curve_table(analysis), format);
    return write_table(out, full_guarantees_table(analysis), format);
  }
  if (format != Format::text && format != Format::latex) refuse_format(format, "an analysis");
  (format == Format::text ? write_analysis_text : write_analysis_latex)(out, analysis);
  write_bound_table(out, analysis, format);
  if (analysis.guarantees) {
    write_guarantees(out, *analysis.guarantees, format);
    write_bound_guarantees(out, *analysis.guarantees, format);
  }
  if (analysis.occam) write_occam(out, analysis, format);
}

}  // namespace overfit
