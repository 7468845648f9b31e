#include <fmt/core.h>

#include <algorithm>

#include "analysis/losses.hpp"
#include "io/report/curves.hpp"
#include "io/report/figures.hpp"
#include "io/write/number_text.hpp"

namespace overfit::report {
namespace {

std::string ladder_caption(const Analysis& analysis, const Curves& curves) {
  std::string caption =
      "The ladder: each step of the Vapnik–Chervonenkis argument bounds the one below it. A bound "
      "in the shaded part is above 1, and says nothing. A curve that meets the lower edge is 0 or "
      "off the scale from there on.";
  const auto any_is = [&](Joining joining) {
    return std::ranges::count(curves.rungs, joining, &Curve::joining) > 0;
  };
  if (any_is(Joining::steps))
    caption += " The event is δ ≥ ε, so each step includes its right end.";
  if (any_is(Joining::held_right)) caption += some_eps_sentence;
  if (const auto telling = telling_point(analysis.curve)) {
    const Rational& eps = analysis.curve[*telling].eps;
    if (eps >= -1) caption += fmt::format(" The upright line is at ε = {}.", exact_text(eps));
  }
  return caption + interval_sentence(analysis, analysis.options.deep_tail ? "Whiskers" : "Bands");
}

}  // namespace

Figure ladder_figure(const Analysis& analysis, const Curves& curves) {
  Svg svg;
  std::vector<LegendEntry> legend;
  legend.reserve(curves.rungs.size());
  for (const Curve& rung : curves.rungs) {
    legend.push_back({formula(rung.label), pen_for(curves, rung)});
  }
  const double top = draw_legend(svg, legend, figure_width, 6);

  const Window window = window_on(analysis, curves);
  const Box outer{0, top - 6, figure_width, top + 350};
  const Axes axes(svg, outer, linear_scale(window.left, window.right, 11),
                  log_scale(window.bottom, window.top, 10), "overfitting $ε$",
                  "P[$δ$ ≥ $ε$] and its bounds");
  const Box& frame = axes.frame();
  const double one = axes.at(0, 0).y;
  svg.area(
      {{frame.left, frame.top}, {frame.right, frame.top}, {frame.right, one}, {frame.left, one}},
      colour::black, 0.05);
  if (const auto telling = telling_point(analysis.curve)) {
    const Rational& eps = analysis.curve[*telling].eps;
    const double x = axes.at(eps.get_d(), 0).x;
    if (eps >= -1) svg.line({{x, frame.top}, {x, frame.bottom}}, {colour::grey, 0.6});
  }
  for (const Curve& rung : curves.rungs) draw_curve(svg, axes, curves, rung, pen_for(curves, rung));

  return {"ladder", ladder_caption(analysis, curves),
          svg.finish(figure_width, outer.bottom, "The probability of overfitting and its bounds"),
          csv_of(table_of(curves, curves.rungs))};
}

}  // namespace overfit::report
