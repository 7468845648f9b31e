#include "io/report/curves.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <utility>

#include "analysis/functional.hpp"
#include "analysis/ladder.hpp"
#include "analysis/quantities.hpp"
#include "core/parallel.hpp"
#include "io/report/figures.hpp"
#include "io/write/bound_parts.hpp"
#include "io/write/columns.hpp"
#include "overfit/analysis/eps_grid.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::report {
namespace {

struct EpsSource {
  const CurvePoint* point = nullptr;
  std::optional<std::size_t> index;  ///< In the analysis's curve.
};

using EpsSources = std::map<Rational, EpsSource>;

/// Of steps that are too close to be told apart, the last stands for all.
void add_law_steps(EpsSources& sources, const std::vector<Rational>& steps) {
  if (steps.empty()) return;
  constexpr long resolution = 4000;
  const Rational from = std::clamp(sources.begin()->first, Rational(-1), Rational(0));

  for (std::size_t i = 0; i < steps.size(); ++i) {
    const bool hidden = steps.size() > resolution / 4 && i + 1 < steps.size() &&
                        floor(steps[i] * resolution) == floor(steps[i + 1] * resolution);
    if (steps[i] >= from && !hidden) sources.try_emplace(steps[i]);
  }
  sources.try_emplace(from);
  sources.try_emplace(1);
}

/// Whether there is a point at each value of delta in [0, 1], and none below 0.
bool knows_every_step(Split split, const EpsSources& sources) {
  // There are more such values than max(l, k).
  if (std::ssize(sources) <= std::max(split.train(), split.control())) return false;
  if (sources.begin()->first < 0) return false;
  try {
    return std::ranges::all_of(attainable_eps(split),
                               [&](const Rational& eps) { return sources.contains(eps); });
  } catch (const LimitError&) {
    return false;
  }
}

/// The union, VC and exponential bounds at the values of delta in [0, 1] that the analysis skipped,
/// if those are few.
std::vector<CurvePoint> skipped_steps(const Analysis& analysis, const EpsSources& sources,
                                      const RunControl& run) {
  constexpr long most_steps = 1000;
  const long train = analysis.split.train();
  const long control = analysis.split.control();
  // Delta is a multiple of 1 / lcm(l, k).
  if (std::lcm(train, control) > most_steps) return {};
  std::vector<CurvePoint> points;
  for (const Rational& eps : attainable_eps(analysis.split)) {
    if (!sources.contains(eps)) points.push_back({.eps = eps});
  }
  fill_classical_rungs(analysis.matrix, analysis.split, points, run);
  return points;
}

/// Rungs often coincide, so the lowest is drawn first and widest, and the others are dashed.
const std::array<Pen, 5> rung_pens{{{colour::black, 2.4, "", Marker::circle},
                                    {colour::sky, 1.8, "7 3", Marker::square},
                                    {colour::vermilion, 1.8, "2 2", Marker::diamond},
                                    {colour::blue, 1.4, "", Marker::triangle},
                                    {colour::orange, 1.6, "8 3 2 3", Marker::wedge}}};

constexpr long few_points = 16;

/// What gives this rung between the points of the analysis.
std::optional<Functional> law_of_rung(const Analysis& analysis, std::string_view key) {
  if (analysis.options.deep_tail || (key != "uniform" && key != "overfitting")) return {};
  Functional law =
      key == "uniform" ? Functional::uniform(analysis) : Functional::overfitting(analysis);
  if (law.steps().empty()) return {};
  return law;
}

/// A tail falls, so what is certain of it at the points of the analysis holds to either side.
void fill_between_points(Curve& curve, const EpsSources& sources, const Functional& law,
                         const RunControl& run) {
  const auto is_certain = [](const Quantity& value) {
    return value.has_value() && !is_estimate(value);
  };
  std::vector<Rational> least(curve.values.size() + 1);
  for (std::size_t i = curve.values.size(); i-- > 0;) {
    least[i] = is_certain(curve.values[i]) ? interval_of(curve.values[i]).lower : least[i + 1];
  }
  Rational most = 1;
  std::size_t i = 0;
  for (const auto& [eps, source] : sources) {
    check_stop(run);
    Quantity& value = curve.values[i];
    if (is_certain(value)) most = interval_of(value).upper;
    if (!value.has_value()) value = law.tail(eps, between(least[i], most));
    ++i;
  }
}

Curve rung_curve(const Analysis& analysis, const EpsSources& sources,
                 const OutputColumn<CurvePoint>& column, Joining joining, const RunControl& run) {
  const std::string& key = column.heading.key;
  Curve curve{key, key == "overfitting" ? "$R_{ε}$" : column.heading.label(), {}, joining};
  const std::optional<Functional> law = law_of_rung(analysis, key);
  if (column.role == Role::counted) curve.joining = law ? Joining::steps : Joining::points;
  if (key == "exponential" && joining == Joining::steps) curve.joining = Joining::smooth;
  for (const auto& [eps, source] : sources) {
    curve.values.push_back(source.point != nullptr ? column.value(*source.point) : Quantity());
  }
  if (law) fill_between_points(curve, sources, *law, run);
  if (std::ranges::any_of(curve.values, is_estimate)) {
    curve.label += " (estimate)";
  } else if (std::ranges::any_of(curve.values,
                                 [](const Quantity& value) { return is_wide(value); })) {
    curve.label += " (enclosed)";
  }
  return curve;
}

bool has_values(const Curve& curve) {
  return std::ranges::any_of(curve.values, &Quantity::has_value);
}

struct PlacedValue {
  double eps;
  Reading height;
  bool analysed;
  /// No probability changes from just past this to `eps`, so the value holds there too.
  double from;
};

std::vector<PlacedValue> placed_values(const Curves& curves, const Curve& curve) {
  // The union bound is made of steps only if every value of delta is among the eps.
  const Curve* union_bound = curves.rung("union");
  const bool has_every_step = union_bound != nullptr && union_bound->joining == Joining::steps;
  std::vector<PlacedValue> placed;
  for (std::size_t i = 0; i < curve.values.size(); ++i) {
    if (!curve.values[i].has_value() || abs(curves.eps[i]) > 1) continue;
    placed.push_back({curves.eps[i].get_d(), log_reading(curve.values[i]), curves.analysed[i],
                      curves.eps[has_every_step && i > 0 ? i - 1 : i].get_d()});
  }
  return placed;
}

/// The corners of one line of a curve, before they are cut to the window.
std::vector<Point> corners_of(const std::vector<PlacedValue>& values, Joining joining,
                              double Reading::*part) {
  std::vector<Point> corners;
  for (const PlacedValue& value : values) {
    const double height = value.height.*part;
    if (!corners.empty() && (joining == Joining::steps || joining == Joining::held_left)) {
      corners.push_back({corners.back().x, height});
    } else if (!corners.empty() && joining == Joining::held_right) {
      if (value.from > corners.back().x) corners.push_back({value.from, corners.back().y});
      if (value.from < value.eps) corners.push_back({value.from, height});
    }
    corners.push_back({value.eps, height});
  }
  return corners;
}

/// A sample's interval changes at its steps alone. An upper end from bounds holds only to the
/// right.
std::vector<Point> band_of(const std::vector<PlacedValue>& values, Joining upper) {
  std::vector<Point> band = corners_of(values, upper, &Reading::upper);
  const std::vector<Point> lower = corners_of(values, Joining::steps, &Reading::lower);
  band.insert(band.end(), lower.rbegin(), lower.rend());
  return band;
}

/// The logarithm of the least positive value of the lowest rung that has one.
double depth_of(const Curves& curves) {
  for (const Curve& rung : curves.rungs) {
    std::optional<double> least;
    for (const PlacedValue& value : placed_values(curves, rung)) {
      if (value.eps > 0 && std::isfinite(value.height.value)) least = value.height.value;
    }
    if (least) return *least;
  }
  return 0;
}

Curve bound_curve(const CombinatorialBound& bound, const EpsSources& sources, Joining joining) {
  const std::string& name = bound.description.name;
  Curve curve{name, name, {colour::green, 1.8, "", Marker::triangle}, joining};
  if (joining != Joining::steps || !std::ranges::all_of(bound.user_values, &Quantity::has_value)) {
    const bool is_upper = bound.description.side == BoundDescription::Side::upper;
    curve.joining = is_upper ? Joining::held_right : Joining::held_left;
  }
  for (const auto& [eps, source] : sources) {
    if (!bound.skipped.empty()) break;
    curve.values.push_back(source.index ? bound_at(bound, *source.index) : Quantity());
    if (bound.is_from_user)
      curve.violated.push_back(source.index && bound.is_violated(*source.index));
  }
  return curve;
}

}  // namespace

const Curve* Curves::rung(std::string_view key) const {
  const auto found = std::ranges::find(rungs, key, &Curve::key);
  return found == rungs.end() ? nullptr : &*found;
}

Curves curves_of(const Analysis& analysis, const RunControl& run) {
  EpsSources sources;
  for (std::size_t i = 0; i < analysis.curve.size(); ++i) {
    sources.try_emplace(analysis.curve[i].eps, EpsSource{&analysis.curve[i], i});
  }
  const auto joining_now = [&] {
    return knows_every_step(analysis.split, sources) ? Joining::steps : Joining::held_right;
  };
  const Joining bound_joining = joining_now();
  const std::vector<CurvePoint> skipped = skipped_steps(analysis, sources, run);
  for (const CurvePoint& point : skipped) sources.try_emplace(point.eps, EpsSource{&point});
  const Joining joining = joining_now();
  for (const char* key : {"overfitting", "uniform"}) {
    if (const auto law = law_of_rung(analysis, key)) add_law_steps(sources, law->steps());
  }

  Curves curves;
  for (const auto& [eps, source] : sources) {
    curves.eps.push_back(eps);
    curves.analysed.push_back(source.index.has_value());
  }
  std::size_t place = 0;
  for (const auto& column : curve_columns()) {
    if (column.role == Role::factor) continue;
    Curve curve = rung_curve(analysis, sources, column, joining, run);
    curve.pen = rung_pens[place++ % rung_pens.size()];
    if (has_values(curve)) curves.rungs.push_back(std::move(curve));
  }
  for (const CombinatorialBound& bound : analysis.bounds) {
    curves.bounds.push_back(bound_curve(bound, sources, bound_joining));
  }
  return curves;
}

Table table_of(const Curves& curves, const std::vector<Curve>& shown) {
  Table table{.headings = {{"eps", "$ε$"}}};
  for (const Rational& eps : curves.eps) table.rows.push_back({Unrounded{eps}});
  for (const Curve& curve : shown) {
    if (curve.values.empty()) continue;
    table.headings.push_back({curve.key, curve.label});
    for (std::size_t i = 0; i < curves.eps.size(); ++i) table.rows[i].emplace_back(curve.values[i]);
    if (!curve.violated.empty()) table.headings.push_back({curve.key + "_violated", "violated"});
    for (std::size_t i = 0; i < curve.violated.size(); ++i)
      table.rows[i].emplace_back(curve.violated[i] ? 1L : 0L);
  }
  return table;
}

Window window_on(const Analysis& analysis, const Curves& curves, double deepest) {
  const bool asked = !analysis.options.eps.empty();
  Window window{.right = 0, .bottom = std::clamp(depth_of(curves) - 0.15, deepest, -2.0)};
  for (const Curve& rung : curves.rungs) {
    for (const auto& [eps, height, analysed, from] : placed_values(curves, rung)) {
      window.top = std::max(window.top, height.upper + 0.05);
      window.left = std::min(window.left, eps);
      if (!asked || !analysed) continue;
      window.right = std::max(window.right, eps);
      // An estimate of 0 still has an interval to show.
      const double least = std::isfinite(height.value) ? height.value : height.upper;
      if (std::isfinite(least)) window.bottom = std::min(window.bottom, least - 0.15);
    }
  }
  window.bottom = std::floor(window.bottom);
  for (const Curve& rung : curves.rungs) {
    if (rung.key == "exponential") continue;
    for (const PlacedValue& value : placed_values(curves, rung)) {
      if (value.height.value >= window.bottom) window.right = std::max(window.right, value.eps);
    }
  }
  if (window.right - window.left < 1e-3) window.right = asked ? 0.01 : 1;
  const double margin = 0.03 * (window.right - window.left);
  window.left -= margin / 2;
  window.right += margin;
  return window;
}

Pen pen_for(const Curves& curves, const Curve& curve) {
  Pen pen = curve.pen;
  if (std::ranges::count(curves.analysed, true) > few_points) pen.marker = Marker::none;
  const long points = std::ranges::count_if(curve.values, &Quantity::has_value);
  if (curve.joining != Joining::steps && points <= few_points) {
    pen.width = curve.joining == Joining::smooth ? 1 : 0;
  }
  return pen;
}

Strokes strokes_of(const Curves& curves, const Curve& curve, const Pen& pen) {
  Strokes strokes;
  const std::vector<PlacedValue> values = placed_values(curves, curve);
  const bool has_ranges =
      std::ranges::any_of(values, [](const PlacedValue& value) { return value.height.is_range; });
  const bool has_intervals = has_ranges || std::ranges::any_of(curve.values, is_estimate);
  const bool has_band = curve.joining == Joining::steps ||
                        (curve.joining == Joining::points && std::ssize(values) > few_points);
  if (has_intervals && has_band)
    strokes.band = band_of(values, has_ranges ? Joining::held_right : Joining::steps);
  // No line leads through a mere range.
  for (auto first = values.begin(); first != values.end() && pen.width > 0;) {
    const auto end = std::find_if(first, values.end(),
                                  [](const PlacedValue& value) { return value.height.is_range; });
    strokes.lines.push_back(corners_of({first, end}, curve.joining, &Reading::value));
    first = end == values.end() ? end : end + 1;
  }
  for (const auto& [eps, height, analysed, from] : values) {
    if (!analysed) continue;
    if (has_intervals && !has_band)
      strokes.whiskers.push_back({{eps, height.lower}, {eps, height.upper}});
    if (!height.is_range) strokes.marks.push_back({eps, height.value});
  }
  for (std::size_t i = 0; i < curve.violated.size(); ++i) {
    if (!curve.violated[i] || abs(curves.eps[i]) > 1) continue;
    strokes.crosses.push_back({curves.eps[i].get_d(), log_reading(curve.values[i]).value});
  }
  return strokes;
}

void draw_curve(Svg& svg, const Axes& axes, const Curves& curves, const Curve& curve, Pen pen) {
  draw_strokes(svg, axes, strokes_of(curves, curve, pen), pen);
}

}  // namespace overfit::report
