#include <fmt/core.h>

#include <algorithm>

#include "analysis/quantities.hpp"
#include "io/report/bars.hpp"
#include "io/report/figures.hpp"
#include "io/write/number_text.hpp"
#include "overfit/analysis/select.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::report {
namespace {

struct LevelCurve {
  const char* label;
  Pen pen;
  std::vector<Reading> values;
};

void draw_level_curves(Svg& svg, const Box& box, const Scale& levels,
                       const std::vector<LevelCurve>& curves, std::string_view title) {
  double top = 0;
  for (const LevelCurve& curve : curves) {
    for (const Reading& value : curve.values) top = std::max(top, 1.08 * value.upper);
  }
  const Axes axes(svg, box, levels, linear_scale(0, top > 0 ? top : 1, 6), "level", title);
  for (const LevelCurve& curve : curves) {
    std::vector<Point> points;
    for (const Reading& value : curve.values) {
      const auto level = static_cast<double>(points.size() + 1);
      points.push_back(axes.at(level, value.value));
      if (curve.pen.marker == Marker::none) continue;
      svg.whisker(axes.at(level, value.lower), axes.at(level, value.upper), curve.pen.colour);
      svg.marker(points.back(), curve.pen);
    }
    // What belongs to no level runs across the frame.
    if (curve.pen.marker == Marker::none) {
      points = {{axes.frame().left, points[0].y}, {axes.frame().right, points[0].y}};
      const double low = axes.at(1, curve.values[0].lower).y;
      const double high = axes.at(1, curve.values[0].upper).y;
      if (low != high) {
        svg.area({{points[0].x, low}, {points[1].x, low}, {points[1].x, high}, {points[0].x, high}},
                 curve.pen.colour, 0.2);
      }
    }
    svg.line(points, curve.pen);
  }
}

Figure levels_figure(const Selection& selection) {
  LevelCurve train{"training error", {colour::blue, 1.4, "", Marker::square}};
  LevelCurve penalty{"penalty", {colour::orange, 1.4, "2 2", Marker::wedge}};
  LevelCurve sum{"their sum", {colour::vermilion, 1.8, "7 3", Marker::triangle}};
  LevelCurve ccv{"CCV", {colour::black, 1.8, "", Marker::circle}};
  LevelCurve srm{"CCV of SRM", {colour::green, 1.4, "8 3 2 3"}, {linear_reading(selection.ccv)}};
  std::vector<Column> picked;
  Table table{
      .headings = {
          {"level"}, {"train_error"}, {"penalty"}, {"sum"}, {"ccv"}, {"srm_ccv"}, {"picked"}}};
  for (const LevelResult& level : selection.levels) {
    const long number = std::ssize(picked) + 1;
    const Quantity criterion = sum_of(level.train_error, level.penalty);
    train.values.push_back(linear_reading(level.train_error));
    penalty.values.push_back(linear_reading(level.penalty));
    sum.values.push_back(linear_reading(criterion));
    ccv.values.push_back(linear_reading(level.ccv));
    picked.push_back({number, linear_reading(level.picked), colour::sky});
    table.rows.push_back({number, level.train_error, level.penalty, criterion, level.ccv,
                          selection.ccv, level.picked});
  }

  Svg svg;
  std::vector<LegendEntry> legend;
  for (const LevelCurve* curve : {&train, &penalty, &sum, &ccv, &srm}) {
    legend.push_back({formula(curve->label), curve->pen});
  }
  const double top = draw_legend(svg, legend, figure_width, 6) - 6;
  const double bottom = top + 260;
  const Scale levels = whole_scale(0.5, static_cast<double>(picked.size()) + 0.5, 6);
  const bool exact = !is_estimate(selection.ccv);
  const auto title = [&](const char* text) {
    return text + std::string(exact ? "" : " (estimate)");
  };
  draw_level_curves(svg, {0, top, 220, bottom}, levels, {train, penalty, sum}, title("criterion"));
  draw_level_curves(svg, {220, top, 445, bottom}, levels, {srm, train, ccv}, title("error rate"));
  draw_columns(svg,
               Axes(svg, {445, top, figure_width, bottom}, levels, linear_scale(0, 1.05, 6),
                    "level", title("P[picked]")),
               picked);

  std::string caption =
      "Structural risk minimisation (SRM) picks the level with the least training error plus "
      "penalty. Left: the means of these. Middle: the true mean error rate in control (CCV) of "
      "each "
      "level, and of SRM itself. Right: how often SRM picks each level.";
  if (!exact) {
    caption += fmt::format(
        " Whiskers and the band show the intervals of estimates, each with confidence {}.",
        exact_text(selection.options.confidence));
  }
  return {"levels", caption, svg.finish(figure_width, bottom, "Structural risk minimisation"),
          csv_of(table)};
}

}  // namespace
}  // namespace overfit::report

namespace overfit {

std::vector<Figure> selection_figures(const Selection& selection) {
  if (selection.levels.empty())
    throw InputError(Note("no_level", "a selection without levels cannot be drawn"));
  return {report::levels_figure(selection)};
}

}  // namespace overfit
