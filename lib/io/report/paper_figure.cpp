// The truth and the chosen bounds on common axes, and the table that goes with them.
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "analysis/losses.hpp"
#include "analysis/quantities.hpp"
#include "analysis/violations.hpp"
#include "io/report/column_plot.hpp"
#include "io/report/curves.hpp"
#include "io/report/figures.hpp"
#include "io/write/bound_parts.hpp"
#include "io/write/escape.hpp"
#include "io/write/method.hpp"
#include "io/write/paper_table.hpp"
#include "io/write/screen_rows.hpp"

namespace overfit::report {
namespace {

/// Every eps that was asked for, if they are few. Otherwise about a dozen, and the worst
/// violations.
std::set<std::size_t> points_for_a_paper(const Analysis& analysis,
                                         const std::vector<std::size_t>& bounds) {
  constexpr std::size_t few = 25;
  const std::vector<CurvePoint>& curve = analysis.curve;
  std::set<std::size_t> points;
  if (!analysis.options.eps.empty() && curve.size() <= few) {
    for (std::size_t i = 0; i < curve.size(); ++i) points.insert(i);
    return points;
  }
  for (const std::size_t i : rows_for_a_screen(curve.size(), [&](std::size_t row) {
         const CurvePoint& point = curve[row];
         // The rows end near 10^-4, as the figure does.
         return Rational(
             representative(point.overfitting.has_value() ? point.overfitting : point.union_bound) /
             100);
       })) {
    points.insert(i);
  }
  for (const std::size_t b : bounds) {
    if (!analysis.bounds[b].violated.empty())
      points.insert(worst_violation(analysis.bounds[b], curve));
  }
  return points;
}

std::string paper_table(const Analysis& analysis, const std::vector<Curve>& rungs,
                        const std::vector<std::size_t>& bounds) {
  Table table{.headings = {{"eps", "", "$\\varepsilon$"}}};
  for (const Curve& rung : rungs)
    table.headings.push_back({rung.key, "", rung_wording(rung.key).latex});
  for (const std::size_t b : bounds)
    table.headings.push_back({analysis.bounds[b].description.name});
  for (const std::size_t i : points_for_a_paper(analysis, bounds)) {
    const CurvePoint& point = analysis.curve[i];
    std::vector<Cell>& row = table.rows.emplace_back(1, Unrounded{point.eps});
    for (const Curve& rung : rungs) {
      row.push_back(rung.key == "union"
                        ? Cell(ProbabilityBound{point.union_bound})
                        : Cell(rung.key == "uniform" ? point.uniform : point.overfitting));
    }
    for (const std::size_t b : bounds) row.push_back(bound_cell(analysis.bounds[b], i));
  }
  const bool is_exact = !has_estimates(analysis) && !has_wide_enclosures(analysis);
  const std::string method =
      is_exact ? "" : " " + method_sentences(analysis, "$\\approx$", escape_latex);
  // The method of whatever was counted names its rule.
  const std::string rule = !is_exact && (analysis.law || analysis.partial_law)
                               ? ""
                               : " and the " + escape_latex(analysis.options.rule.name()) + " rule";
  std::ostringstream out;
  write_paper_table(
      out, table,
      fmt::format("The probability of overfitting and its bounds for $L = {}$, $\\ell = {}$, "
                  "$D = {}${}, rounded to four digits. A star marks a bound above "
                  "1.{}{}",
                  analysis.split.objects(), analysis.split.train(), analysis.matrix.classifiers(),
                  rule, dagger_sentence(table), method));
  return std::move(out).str();
}

}  // namespace

std::vector<std::size_t> bounds_to_draw(const std::vector<CombinatorialBound>& bounds) {
  std::vector<std::size_t> shown;
  for (std::size_t b = 0; b < bounds.size(); ++b) shown.push_back(b);
  std::ranges::stable_sort(shown, {}, [&](std::size_t b) {
    return std::pair(!bounds[b].skipped.empty(), !bounds[b].is_from_user);
  });
  shown.resize(std::min(shown.size(), trace_pens.size()));
  std::ranges::sort(shown);
  return shown;
}

Wording bound_wording(const BoundDescription& bound) {
  const bool is_upper = bound.side == BoundDescription::Side::upper;
  const bool is_uniform = bound.functional == BoundDescription::Functional::uniform;
  if (is_upper && !is_uniform) return {bound.name, escape_latex(bound.name)};
  const Wording truth = rung_wording(is_uniform ? "uniform" : "overfitting");
  return {fmt::format("{} {} {}", bound.name, is_upper ? "≥" : "≤", truth.formula),
          fmt::format("{} {} {}", escape_latex(bound.name), is_upper ? "$\\geq$" : "$\\leq$",
                      truth.latex)};
}

std::optional<Figure> paper_figure(const Analysis& analysis, const Curves& all) {
  std::vector<std::size_t> bounds = bounds_to_draw(analysis.bounds);
  std::erase_if(bounds, [&](std::size_t b) { return all.bounds[b].values.empty(); });
  if (bounds.empty()) return std::nullopt;
  const bool needs_uniform = std::ranges::any_of(bounds, [&](std::size_t b) {
    return analysis.bounds[b].description.functional == BoundDescription::Functional::uniform;
  });

  Curves curves{all.eps, all.analysed};
  for (const char* key : {"overfitting", "uniform", "union"}) {
    const Curve* rung = all.rung(key);
    if (rung != nullptr && (needs_uniform || rung->key != "uniform")) curves.rungs.push_back(*rung);
  }
  const std::vector<Curve> rungs = curves.rungs;
  for (const std::size_t b : bounds) curves.rungs.push_back(all.bounds[b]);

  const Window window = window_on(analysis, curves, -4);
  Panel panel{.x = linear_scale(window.left, window.right, 6),
              .y = log_scale(window.bottom, window.top, 7),
              .x_title = {"overfitting $ε$", "overfitting $\\varepsilon$"},
              .y_title = {"P[$δ$ ≥ $ε$]", "P$[\\delta \\geq \\varepsilon]$"}};
  for (std::size_t i = 0; i < curves.rungs.size(); ++i) {
    Curve& curve = curves.rungs[i];
    const bool is_rung = i < rungs.size();
    curve.pen = is_rung ? rung_pen(curve.key) : trace_pens[i - rungs.size()];
    Pen pen = curve.pen;
    pen.width = pen_for(curves, curve).width;
    if (is_rung && pen.width > 0) pen.marker = Marker::none;
    panel.traces.push_back(
        {is_rung ? rung_wording(curve.key)
                 : bound_wording(analysis.bounds[bounds[i - rungs.size()]].description),
         pen, strokes_of(curves, curve, pen)});
  }
  // The uniform functional is the widest line, and must not hide R.
  if (all.rung("overfitting") != nullptr && curves.rung("uniform") != nullptr)
    std::swap(panel.traces[0], panel.traces[1]);
  stagger_marks(panel);

  std::string caption = fmt::format(
      "The probability of overfitting and its bounds on common axes, for L = {}, ℓ = {}, D = {} "
      "and "
      "the {} rule. A curve that meets the lower edge is off the scale or not positive there.",
      analysis.split.objects(), analysis.split.train(), analysis.matrix.classifiers(),
      analysis.options.rule.name());
  if (bounds.size() < analysis.bounds.size())
    caption += fmt::format(" It shows {} of the {} bounds.", bounds.size(), analysis.bounds.size());
  if (curves.rungs.back().joining != Joining::steps) caption += some_eps_sentence;
  if (has_crosses({panel})) caption += cross_sentence;
  return Figure{
      "paper",
      caption + interval_sentence(analysis, analysis.options.deep_tail ? "Whiskers" : "Bands"),
      svg_of({panel}, "The truth and its bounds"),
      csv_of(table_of(curves, curves.rungs)),
      pgfplots_of({panel}),
      paper_table(analysis, rungs, bounds)};
}

}  // namespace overfit::report
