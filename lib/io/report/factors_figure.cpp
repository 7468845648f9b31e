#include <fmt/core.h>

#include "analysis/losses.hpp"
#include "analysis/summaries.hpp"
#include "io/report/bars.hpp"
#include "io/report/figures.hpp"
#include "io/write/number_text.hpp"

namespace overfit::report {
namespace {

/// The highest rung over the lowest that the losses start from.
Quantity whole_overstatement(const CurvePoint& point) {
  const Quantity& lowest = point.overfitting.has_value() ? point.overfitting : point.union_bound;
  Quantity up_to_vc = quotient(point.vc, lowest);
  if (!up_to_vc.has_value() || !point.exponential.has_value()) return up_to_vc;
  const Enclosure last = point.exponential.enclosure() / Enclosure(point.vc.exact());
  if (up_to_vc.kind() == Quantity::Kind::exact) return Enclosure(up_to_vc.exact()) * last;
  const Estimate& part = up_to_vc.estimate();
  return Estimate{part.value * last.lower(), part.lower * last.lower(), part.upper * last.upper(),
                  part.confidence};
}

}  // namespace

std::optional<Figure> factors_figure(const Analysis& analysis) {
  const auto telling = telling_point(analysis.curve);
  if (!telling) return std::nullopt;
  const CurvePoint& point = analysis.curve[*telling];
  std::vector<Loss> losses = losses_at(point);
  const bool has_total = losses.size() > 1;
  if (has_total) losses.push_back({"all steps together", whole_overstatement(point)});

  std::vector<Bar> bars;
  Table table{.headings = {{"row"}, {"eps"}, {"factor"}, {"step"}}};
  const char* const no_factor = is_sampled(analysis) ? "unknown" : "from 0";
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
