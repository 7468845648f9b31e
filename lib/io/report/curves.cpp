#include "io/report/curves.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "exact/quantity_arithmetic.hpp"
#include "io/write/analysis.hpp"
#include "io/write/layout.hpp"

namespace overfit::report {
namespace {

/// Rungs often coincide, so the lowest is drawn first and widest, and the others are dashed.
constexpr std::array<Pen, 5> ladder_pens{{{colour::black, 2.4, {}, Marker::circle},
                                          {colour::sky, 1.8, {7, 3}, Marker::square},
                                          {colour::vermilion, 1.8, {2, 2}, Marker::diamond},
                                          {colour::blue, 1.4, {}, Marker::triangle},
                                          {colour::orange, 1.6, {8, 3, 2, 3}, Marker::wedge}}};

Joining joining_of(const CurveValue& rung, const FineCurve& fine) {
  if (rung.role == CurveValue::Role::counted) {
    const bool is_uniform = rung.member == &CurvePoint::uniform;
    return (is_uniform ? fine.has_uniform_steps : fine.has_overfitting_steps) ? Joining::steps
                                                                              : Joining::points;
  }
  if (!fine.has_classical_steps) return Joining::held_right;
  return rung.member == &CurvePoint::exponential ? Joining::smooth : Joining::steps;
}

Curve bound_curve(const CombinatorialBound& bound, const Curves& curves, bool has_every_step) {
  Curve curve{{bound.description.name}, {colour::green, 1.8, {}, Marker::triangle}};
  if (!bound.skipped.empty()) return curve;
  for (const std::optional<std::size_t>& index : curves.index) {
    curve.values.push_back(index ? bound.at(*index) : Quantity());
    if (index && !curve.values.back().has_value()) has_every_step = false;
    if (bound.is_from_user) curve.violated.push_back(index && bound.is_violated(*index));
  }
  const bool is_upper = bound.description.side == BoundDescription::Side::upper;
  if (!has_every_step) curve.joining = is_upper ? Joining::held_right : Joining::held_left;
  return curve;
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
    placed.push_back({curves.eps[i].get_d(), log_reading(curve.values[i]),
                      curves.index[i].has_value(),
                      curves.eps[has_every_step && i > 0 ? i - 1 : i].get_d()});
  }
  return placed;
}

/// The corners of one line of a curve, before they are cut to the window.
Line corners_of(const std::vector<PlacedValue>& values, Joining joining, double Reading::*part) {
  Line corners;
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
Line band_of(const std::vector<PlacedValue>& values, Joining upper) {
  Line band = corners_of(values, upper, &Reading::upper);
  const Line lower = corners_of(values, Joining::steps, &Reading::lower);
  band.insert(band.end(), lower.rbegin(), lower.rend());
  return band;
}

/// The logarithm of the last positive value of the first curve that has one.
double depth_of(const Curves& curves, const std::vector<const Curve*>& shown) {
  for (const Curve* curve : shown) {
    std::optional<double> least;
    for (const PlacedValue& value : placed_values(curves, *curve)) {
      if (value.eps > 0 && std::isfinite(value.height.value)) least = value.height.value;
    }
    if (least) return *least;
  }
  return 0;
}

}  // namespace

const Curve* Curves::rung(std::string_view key) const {
  const auto found =
      std::ranges::find(rungs, key, [](const Curve& one) { return one.heading.key; });
  return found == rungs.end() ? nullptr : &*found;
}

std::vector<const Curve*> Curves::rungs_named(const std::vector<std::string>& keys) const {
  std::vector<const Curve*> found;
  for (const std::string& key : keys) {
    if (const Curve* curve = rung(key)) found.push_back(curve);
  }
  return found;
}

Curves curves_of(const Analysis& analysis, const FineCurve& fine) {
  std::map<Rational, std::optional<std::size_t>> index_of;
  for (std::size_t i = 0; i < analysis.curve.size(); ++i)
    index_of.emplace(analysis.curve[i].eps, i);
  Curves curves;
  for (const CurvePoint& point : fine.points) {
    curves.eps.push_back(point.eps);
    curves.index.push_back(index_of[point.eps]);
  }
  std::size_t place = 0;
  for (const CurveValue& rung : curve_values()) {
    if (rung.role == CurveValue::Role::factor) continue;
    Curve curve{{rung.heading.key, rung.heading.label},
                ladder_pens[place++ % ladder_pens.size()],
                joining_of(rung, fine)};
    for (const CurvePoint& point : fine.points) curve.values.push_back(point.*rung.member);
    if (std::ranges::any_of(curve.values, &Quantity::has_value))
      curves.rungs.push_back(std::move(curve));
  }
  for (const CombinatorialBound& bound : analysis.bounds)
    curves.bounds.push_back(bound_curve(bound, curves, fine.has_bound_steps));
  return curves;
}

std::vector<const Curve*> pointers_to(const std::vector<Curve>& curves) {
  std::vector<const Curve*> all;
  all.reserve(curves.size());
  for (const Curve& curve : curves) all.push_back(&curve);
  return all;
}

Listing curves_listing(const Curves& curves, const std::vector<const Curve*>& shown) {
  Listing listing{curves.eps.size(),
                  {{{"eps", "$ε$"}, [&](std::size_t i) { return Unrounded{curves.eps[i]}; }}}};
  for (const Curve* curve : shown) {
    if (curve->values.empty()) continue;
    const auto is_violated = [curve](std::size_t i) {
      return !curve->violated.empty() && curve->violated[i];
    };
    listing.columns.push_back({curve->heading, [=](std::size_t i) {
                                 return marked_if(is_violated(i), curve->values[i]);
                               }});
    if (!curve->violated.empty())
      listing.columns.push_back({{curve->heading.key + "_violated", "", in::csv}, is_violated});
  }
  return listing;
}

std::string with_kind(const std::string& label, const std::vector<Quantity>& values) {
  if (std::ranges::any_of(values, &Quantity::is_estimate)) return label + " (estimate)";
  const auto is_enclosed = [](const Quantity& value) { return ends_differ(value, 4); };
  return std::ranges::any_of(values, is_enclosed) ? label + " (enclosed)" : label;
}

Window window_on(const Analysis& analysis, const Curves& curves,
                 const std::vector<const Curve*>& shown, double deepest) {
  const bool asked = !analysis.options.eps.empty();
  Window window{.right = 0, .bottom = std::clamp(depth_of(curves, shown) - 0.15, deepest, -2.0)};
  for (const Curve* curve : shown) {
    for (const auto& [eps, height, analysed, from] : placed_values(curves, *curve)) {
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
  for (const Curve* curve : shown) {
    if (curve->heading.key == "exponential") continue;
    for (const PlacedValue& value : placed_values(curves, *curve)) {
      if ((value.height.is_range ? value.height.upper : value.height.value) >= window.bottom)
        window.right = std::max(window.right, value.eps);
    }
  }
  if (window.right - window.left < 1e-3) window.right = asked ? 0.01 : 1;
  const double margin = 0.03 * (window.right - window.left);
  window.left -= margin / 2;
  window.right += margin;
  return window;
}

Trace trace_of(const Curves& curves, const Curve& curve, Pen pen) {
  const std::vector<PlacedValue> values = placed_values(curves, curve);
  const bool has_few = std::ssize(values) <= few_points;
  if (std::ranges::count(values, true, &PlacedValue::analysed) > few_points)
    pen.marker = Marker::none;
  if (curve.joining != Joining::steps && has_few)
    pen.width = curve.joining == Joining::smooth ? 1 : 0;
  Trace trace{
      .label = with_kind(label_of(curve.heading), curve.values), .pen = pen, .opacity = 0.2};

  const auto is_range = [](const PlacedValue& value) { return value.height.is_range; };
  const auto is_interval = [](const PlacedValue& value) {
    return value.height.lower != value.height.upper;
  };
  const bool has_band =
      curve.joining == Joining::steps || (curve.joining == Joining::points && !has_few);
  if (has_band && std::ranges::any_of(values, is_interval)) {
    trace.areas = {band_of(
        values, std::ranges::any_of(values, is_range) ? Joining::held_right : Joining::steps)};
  }
  // No line leads through a mere range.
  for (auto first = values.begin(); first != values.end() && pen.width > 0;) {
    const auto end = std::find_if(first, values.end(), is_range);
    trace.lines.push_back(corners_of({first, end}, curve.joining, &Reading::value));
    first = end == values.end() ? end : end + 1;
  }
  for (const PlacedValue& value : values) {
    const auto& [eps, height, analysed, from] = value;
    if (is_interval(value) && !has_band)
      trace.whiskers.push_back({{eps, height.lower}, {eps, height.upper}});
    if (analysed && !height.is_range) trace.marks.push_back({eps, height.value});
  }
  for (std::size_t i = 0; i < curve.violated.size(); ++i) {
    if (!curve.violated[i] || abs(curves.eps[i]) > 1) continue;
    trace.crosses.push_back({curves.eps[i].get_d(), log_reading(curve.values[i]).value});
  }
  return trace;
}

}  // namespace overfit::report
