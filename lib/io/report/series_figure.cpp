// At a few eps, the probabilities against the value that varies. Otherwise a curve for each value.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <sstream>

#include "analysis/losses.hpp"
#include "analysis/quantities.hpp"
#include "io/report/column_plot.hpp"
#include "io/report/curves.hpp"
#include "io/report/figures.hpp"
#include "io/write/number_text.hpp"
#include "io/write/write_series.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::report {
namespace {

/// By their values.
using SortedPoints = std::map<long, const Analysis*>;

Wording varied_title(const std::string& vary) {
  if (vary == "train") return {"objects in training, $l$", "objects in training, $\\ell$"};
  if (vary == "objects") return {"objects, $L$", "objects, $L$"};
  const char* words = vary == "best" ? "best columns kept" : "most errors of a column";
  return {words, words};
}

Wording varied_label(const std::string& vary, long value) {
  if (vary == "train") return {fmt::format("$l$ = {}", value), fmt::format("$\\ell = {}$", value)};
  if (vary == "objects") return {fmt::format("$L$ = {}", value), fmt::format("$L = {}$", value)};
  if (vary == "best") return {fmt::format("best {}", value), fmt::format("best {}", value)};
  return {fmt::format("$m$ ≤ {}", value), fmt::format("$m \\leq {}$", value)};
}

/// The label, with the weakest kind among the values.
Wording with_kind(const Wording& label, const std::vector<Quantity>& values) {
  const bool is_enclosed =
      std::ranges::any_of(values, [](const Quantity& x) { return is_wide(x); });
  const char* kind =
      std::ranges::any_of(values, is_estimate) ? " (estimate)" : (is_enclosed ? " (enclosed)" : "");
  return {label.formula + kind, label.latex + kind};
}

class PanelAtEps {
 public:
  PanelAtEps(const SortedPoints& points, std::size_t index) : points_(points), index_(index) {
    const long least = points.begin()->first;
    panel_.is_x_logarithmic = least > 0 && points.rbegin()->first / least >= 50;
  }

  void add(const Wording& label, const Pen& pen,
           const std::function<Quantity(const Analysis&, std::size_t)>& value_of,
           const std::function<bool(const Analysis&)>& is_violated = {}) {
    Strokes strokes{.lines = {{}}};
    // One legend serves the panels of all eps.
    std::vector<Quantity> in_any_panel;
    for (const auto& [value, analysis] : points_) {
      for (std::size_t i = 0; i < analysis->curve.size(); ++i)
        in_any_panel.push_back(value_of(*analysis, i));
      const Quantity quantity = value_of(*analysis, index_);
      const Reading height = log_reading(quantity);
      const Point point{x_of(value), height.value};
      if (is_estimate(quantity) || is_wide(quantity))
        strokes.whiskers.push_back({{point.x, height.lower}, {point.x, height.upper}});
      if (is_violated && is_violated(*analysis)) strokes.crosses.push_back(point);
      for (const double y : {height.value, height.upper}) {
        if (std::isfinite(y)) heights_.push_back(y);
      }
      if (!std::isfinite(point.y) || height.is_range) {
        strokes.lines.emplace_back();
        continue;
      }
      strokes.lines.back().push_back(point);
      strokes.marks.push_back(point);
    }
    panel_.traces.push_back({with_kind(label, in_any_panel), pen, std::move(strokes)});
  }

  Panel finish(const std::string& vary) && {
    const double left = x_of(points_.begin()->first);
    const double right = x_of(points_.rbegin()->first);
    const double margin = left == right ? 1 : (right - left) / 25;
    panel_.x = whole_scale(left - margin, right + margin, 6);
    if (panel_.is_x_logarithmic) {
      panel_.x.ticks = log_scale(left, right, 7).ticks;
      std::erase_if(panel_.x.ticks, [&](const Tick& tick) {
        return tick.value < panel_.x.least || tick.value > panel_.x.most;
      });
    }
    if (heights_.empty()) heights_ = {0};
    const auto [least, most] = std::ranges::minmax(heights_);
    panel_.y = log_scale(least - 0.02, most + 0.02, 6);
    const std::string eps = exact_text(points_.begin()->second->curve[index_].eps);
    panel_.x_title = varied_title(vary);
    panel_.y_title = {fmt::format("P[$δ$ ≥ {}]", typeset(eps)),
                      fmt::format("P$[\\delta \\geq {}]$", eps)};
    return std::move(panel_);
  }

 private:
  [[nodiscard]] double x_of(long value) const {
    const auto x = static_cast<double>(value);
    return panel_.is_x_logarithmic ? std::log10(x) : x;
  }

  const SortedPoints& points_;
  std::size_t index_;
  Panel panel_;
  std::vector<double> heights_;
};

Panel panel_at_eps(const std::string& vary, const SortedPoints& points, std::size_t index) {
  PanelAtEps panel(points, index);
  for (const auto& entry : {std::pair("uniform", &CurvePoint::uniform),
                            std::pair("overfitting", &CurvePoint::overfitting),
                            std::pair("union", &CurvePoint::union_bound)}) {
    const auto is_known = [&](const auto& point) {
      return (point.second->curve.front().*entry.second).has_value();
    };
    if (std::ranges::none_of(points, is_known)) continue;
    panel.add(
        rung_wording(entry.first), rung_pen(entry.first),
        [&](const Analysis& analysis, std::size_t i) { return analysis.curve[i].*entry.second; });
  }
  const std::vector<CombinatorialBound>& bounds = points.begin()->second->bounds;
  std::size_t place = 0;
  for (const std::size_t b : bounds_to_draw(bounds)) {
    panel.add(
        bound_wording(bounds[b].description), trace_pens[place++],
        [&](const Analysis& analysis, std::size_t i) { return analysis.bounds[b].at(i); },
        [&](const Analysis& analysis) { return analysis.bounds[b].is_violated(index); });
  }
  return std::move(panel).finish(vary);
}

/// The lowest rung of each point, or of evenly spread ones if there are not pens enough.
Panel panel_of_curves(const std::string& vary, const SortedPoints& points) {
  const std::size_t shown = std::min(points.size(), trace_pens.size());
  Panel panel{.x_title = {"overfitting $ε$", "overfitting $\\varepsilon$"}};
  Window whole{.right = 0};
  for (std::size_t i = 0; i < shown; ++i) {
    const auto& [value, analysis] =
        *std::next(points.begin(), i * (points.size() - 1) / std::max<std::size_t>(shown - 1, 1));
    Curves curves = curves_of(*analysis, {});
    curves.rungs.resize(1);
    Curve& curve = curves.rungs.front();
    Pen pen = curve.pen = trace_pens[i];
    pen.width = pen_for(curves, curve).width;
    panel.traces.push_back(
        {with_kind(varied_label(vary, value), curve.values), pen, strokes_of(curves, curve, pen)});
    panel.y_title = rung_wording(curve.key);
    const Window window = window_on(*analysis, curves, -6);
    whole = {std::min(whole.left, window.left), std::max(whole.right, window.right),
             std::min(whole.bottom, window.bottom), std::max(whole.top, window.top)};
  }
  panel.x = linear_scale(whole.left, whole.right, 6);
  panel.y = log_scale(whole.bottom, whole.top, 7);
  stagger_marks(panel);
  return panel;
}

std::string series_text(const Series& series, Format format) {
  std::ostringstream out;
  write_series(out, series, format);
  return std::move(out).str();
}

}  // namespace
}  // namespace overfit::report

namespace overfit {

Figure series_figure(const Series& series) {
  using namespace report;
  if (series.points.empty()) throw InputError(Note("empty_series", "the series has no point"));
  SortedPoints points;
  for (const SeriesPoint& point : series.points) points.emplace(point.value, &point.analysis);
  constexpr std::size_t most_panels = 3;
  const Analysis& first = series.points.front().analysis;
  const std::vector<Rational>& eps = first.options.eps;
  const bool at_eps = !eps.empty() && eps.size() <= most_panels &&
                      std::ranges::all_of(series.points, [&](const SeriesPoint& point) {
                        return point.analysis.options.eps == eps;
                      });
  std::vector<Panel> panels;
  std::string caption;
  if (at_eps) {
    for (std::size_t i = 0; i < eps.size(); ++i)
      panels.push_back(panel_at_eps(series.vary, points, i));
    caption =
        "The probability of overfitting and its bounds along the series. The lines only join the "
        "points, and a value that is not positive is left out.";
    if (first.bounds.size() > trace_pens.size())
      caption +=
          fmt::format(" It shows {} of the {} bounds.", trace_pens.size(), first.bounds.size());
  } else {
    panels = {panel_of_curves(series.vary, points)};
    caption = fmt::format(
        "A curve for {} values of the series. One that meets the lower edge is 0 or off the scale "
        "from there on.",
        points.size() > trace_pens.size() ? fmt::format("{} of the", trace_pens.size())
                                          : "each of the");
  }
  if (has_crosses(panels)) caption += cross_sentence;
  const auto weakest = std::ranges::max_element(series.points, {}, [](const SeriesPoint& point) {
    return std::pair(has_estimates(point.analysis), has_wide_enclosures(point.analysis));
  });
  return {"series",
          caption + interval_sentence(weakest->analysis, at_eps ? "Whiskers" : "Bands"),
          svg_of(panels, "A series of analyses"),
          series_text(series, Format::csv),
          pgfplots_of(panels),
          series_text(series, Format::latex)};
}

}  // namespace overfit
