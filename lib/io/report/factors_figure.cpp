#include <fmt/core.h>

#include "analysis/losses.hpp"
#include "io/report/bars.hpp"
#include "io/report/figures.hpp"
#include "io/write/number_text.hpp"

namespace overfit::report {

std::optional<Figure> factors_figure(const Analysis& analysis) {
  const auto telling = telling_point(analysis.curve);
  if (!telling) return std::nullopt;
  const CurvePoint& point = analysis.curve[*telling];
  std::vector<Loss> losses = losses_at(point);
  const bool has_total = losses.size() > 1;
  const Quantity& lowest = point.overfitting.has_value() ? point.overfitting : point.union_bound;
  const Quantity& highest = point.exponential.has_value() ? point.exponential : point.vc;
  if (has_total) losses.push_back({"all steps together", quotient(highest, lowest)});

  std::vector<Bar> bars;
  Table table{.headings = {{"row"}, {"eps"}, {"factor"}, {"step"}}};
  const char* const no_factor =
      has_estimates(analysis) || has_wide_enclosures(analysis) ? "unknown" : "from 0";
  for (const Loss& loss : losses) {
    bars.push_back({formula(loss.step), loss.factor,
                    formula(loss.factor.has_value() ? typeset_value(loss.factor) : no_factor),
                    colour::sky});
    table.rows.push_back({std::ssize(bars), Unrounded{point.eps}, loss.factor, loss.step});
  }
  if (has_total) bars.back().colour = colour::blue;

  return Figure{
      "factors",
      fmt::format("The overstatement at ε = {}, split into its factors: each is a rung of "
                  "the ladder over the one below it.{}",
                  exact_text(point.eps), interval_sentence(analysis, "Whiskers")),
      bar_chart(bars, BarScale::logarithmic, "factor", "The factors of the overstatement"),
      csv_of(table)};
}

}  // namespace overfit::report
