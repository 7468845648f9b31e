#include "io/report/curves.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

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

std::vector<Station> stations_of(const Analysis& analysis, const FineCurve& fine) {
  std::map<Rational, std::optional<std::size_t>> index_of;
  for (std::size_t i = 0; i < analysis.curve.size(); ++i)
    index_of.emplace(analysis.curve[i].eps, i);
  std::vector<Station> stations;
  stations.reserve(fine.points.size());
  for (const CurvePoint& point : fine.points)
    stations.push_back({point.eps.get_d(), &analysis, &point, index_of[point.eps]});
  return stations;
}

/// The corners of one line of a curve, before they are cut to the window.
Line corners_of(const std::vector<Placed>& values, Joining joining, double Reading::*part) {
  Line corners;
  for (const Placed& value : values) {
    const double height = value.height.*part;
    if (!corners.empty() && (joining == Joining::steps || joining == Joining::held_left)) {
      corners.push_back({corners.back().x, height});
    } else if (!corners.empty() && joining == Joining::held_right) {
      if (value.from > corners.back().x) corners.push_back({value.from, corners.back().y});
      if (value.from < value.x) corners.push_back({value.from, height});
    }
    corners.push_back({value.x, height});
  }
  return corners;
}

/// A sample's interval changes at its steps alone. An upper end from bounds holds only to the
/// right.
Line band_of(const std::vector<Placed>& values, Joining upper) {
  Line band = corners_of(values, upper, &Reading::upper);
  const Line lower = corners_of(values, Joining::steps, &Reading::lower);
  band.insert(band.end(), lower.rbegin(), lower.rend());
  return band;
}

/// No line leads through a mere range, unless that is so thin that the curve would seem broken.
void add_lines(Trace& trace, const std::vector<Placed>& values, Joining joining) {
  std::vector<Placed> stretch;
  const auto end_stretch = [&] {
    if (!stretch.empty()) trace.lines.push_back(corners_of(stretch, joining, &Reading::value));
    stretch.clear();
  };
  for (Placed value : values) {
    Reading& height = value.height;
    if (height.is_thin) {
      height.value = (height.lower + height.upper) / 2;
      trace.bridges_ranges = true;
    } else if (height.is_range) {
      end_stretch();
      continue;
    }
    stretch.push_back(value);
  }
  end_stretch();
}

/// The largest x at which a value, or some of a range, is at this height or more; at least 0.
double last_above(const std::vector<Placed>& values, double height) {
  double last = 0;
  for (const Placed& value : values) {
    if ((value.height.is_range ? value.height.upper : value.height.value) >= height)
      last = std::max(last, value.x);
  }
  return last;
}

}  // namespace

Trace trace_through(const std::vector<Placed>& values, std::string label, Pen pen,
                    Joining joining) {
  const bool has_few = std::ssize(values) <= few_points;
  if (std::ranges::count(values, true, &Placed::has_mark) > few_points) pen.marker = Marker::none;
  if (joining != Joining::steps && joining != Joining::smooth && has_few) pen.width = 0;
  Trace trace{.label = std::move(label), .pen = pen, .opacity = 0.2};

  const auto is_range = [](const Placed& value) { return value.height.is_range; };
  const auto is_interval = [](const Placed& value) {
    return value.height.lower != value.height.upper;
  };
  const bool has_band = joining == Joining::steps || (joining == Joining::points && !has_few);
  if (has_band && std::ranges::any_of(values, is_interval)) {
    trace.areas = {band_of(
        values, std::ranges::any_of(values, is_range) ? Joining::held_right : Joining::steps)};
  }
  if (pen.width > 0) add_lines(trace, values, joining);
  for (const Placed& value : values) {
    const Reading& height = value.height;
    if (is_interval(value) && !has_band)
      trace.whiskers.push_back({{value.x, height.lower}, {value.x, height.upper}});
    if (value.has_mark && !height.is_range) trace.marks.push_back({value.x, height.value});
    if (value.is_violated) trace.crosses.push_back({value.x, height.value});
  }
  return trace;
}

Curves::Curves(std::vector<Station> stations)
    : stations_(std::make_shared<const std::vector<Station>>(std::move(stations))) {
  for (const CurveValue& rung : curve_values()) {
    if (rung.role == CurveValue::Role::factor) continue;
    rungs_.push_back({{rung.heading.key, rung.heading.label},
                      ladder_pens[rungs_.size() % ladder_pens.size()],
                      [&rung](const Station& at) { return at.point->*rung.member; }});
  }
  for (const CombinatorialBound& bound : stations_->front().analysis->bounds) {
    const auto value = [b = bounds_.size()](const Station& at) {
      const CombinatorialBound& own = at.analysis->bounds[b];
      return at.index ? marked_if(own.is_violated(*at.index), own.at(*at.index)) : Datum();
    };
    bounds_.push_back({.heading = {bound.description.name},
                       .pen = {colour::green, 1.8, {}, Marker::triangle},
                       .at = value,
                       .is_from_user = bound.is_from_user});
  }
}

Curves::Curves(const Analysis& analysis, const FineCurve& fine)
    : Curves(stations_of(analysis, fine)) {
  fine_ = &fine;
  for (Curve& rung : rungs_) rung.joining = joining_of(curve_value(rung.heading.key), fine);
  for (std::size_t b = 0; b < bounds_.size(); ++b) {
    const CombinatorialBound& bound = analysis.bounds[b];
    const auto lacks_it = [&](const Station& at) {
      return at.index && !bound.at(*at.index).has_value();
    };
    const bool is_upper = bound.description.side == BoundDescription::Side::upper;
    bounds_[b].joining = is_upper ? Joining::held_right : Joining::held_left;
    if (fine.has_bound_steps && std::ranges::none_of(*stations_, lacks_it))
      bounds_[b].joining = Joining::steps;
  }
}

std::vector<Curve> Curves::rungs(const std::vector<std::string>& keys) const {
  std::vector<Curve> found = rungs_;
  std::erase_if(found, [&](const Curve& rung) {
    return (!keys.empty() && std::ranges::count(keys, rung.heading.key) == 0) || !has_values(rung);
  });
  return found;
}

bool Curves::has_values(const Curve& curve) const {
  return std::ranges::any_of(
      *stations_, [&](const Station& at) { return quantity_in(curve.at(at)).has_value(); });
}

std::vector<Placed> Curves::placed(const Curve& curve) const {
  const bool has_every_step = fine_ != nullptr && fine_->has_classical_steps;
  std::vector<Placed> values;
  for (std::size_t i = 0; i < stations_->size(); ++i) {
    const Station& at = (*stations_)[i];
    const Datum datum = curve.at(at);
    const Quantity value = quantity_in(datum);
    if (!value.has_value() || (fine_ != nullptr && std::abs(at.x) > 1)) continue;
    values.push_back({at.x, curve.reading(value),
                      (*stations_)[has_every_step && i > 0 ? i - 1 : i].x, at.index.has_value(),
                      std::holds_alternative<WrongSide>(datum)});
  }
  return values;
}

Trace Curves::trace(const Curve& curve) const {
  Marks marks;
  for (const Station& at : *stations_) marks.include(curve.at(at), "");
  const char* const certain = marks.has_enclosures() ? " (enclosed)" : "";
  return trace_through(
      placed(curve),
      label_of(curve.heading) + (marks.confidence().empty() ? certain : " (estimate)"), curve.pen,
      curve.joining);
}

Listing Curves::listing(const std::vector<Curve>& shown) const {
  Listing listing{stations_->size()};
  const auto add = [&](const Heading& heading, auto at) {
    listing.columns.push_back(
        {heading, [at, all = stations_](std::size_t i) { return at((*all)[i]); }});
  };
  add({"eps", "$ε$"}, [](const Station& at) { return Unrounded{at.point->eps}; });
  for (const Curve& curve : shown) {
    if (!has_values(curve)) continue;
    add(curve.heading, curve.at);
    if (!curve.is_from_user) continue;
    add({curve.heading.key + "_violated", "", in::csv},
        [curve](const Station& at) { return std::holds_alternative<WrongSide>(curve.at(at)); });
  }
  return listing;
}

Window Curves::window(const std::vector<Curve>& shown, double deepest) const {
  const bool asked = !stations_->front().analysis->options.eps.empty();
  Window window;
  std::optional<double> depth;
  // The exponential bound would stretch the window far past the others.
  std::vector<Placed> followed;
  for (const Curve& curve : shown) {
    const bool leads = !depth;
    for (const Placed& value : placed(curve)) {
      const Reading& height = value.height;
      if (curve.heading.key != "exponential") followed.push_back(value);
      if (leads && value.x > 0 && std::isfinite(height.value)) depth = height.value;
      window.top = std::max(window.top, height.upper + 0.1);
      window.left = std::min(window.left, value.x);
      if (!asked || !value.has_mark) continue;
      window.right = std::max(window.right, value.x);
      // An estimate of 0 still has an interval to show.
      const double least = std::isfinite(height.value) ? height.value : height.upper;
      if (std::isfinite(least)) window.bottom = std::min(window.bottom, least - 0.15);
    }
  }
  window.bottom =
      std::floor(std::min(window.bottom, std::clamp(depth.value_or(0) - 0.15, deepest, -2.0)));
  window.right = std::max(window.right, last_above(followed, window.bottom));
  if (window.right - window.left < 1e-3) window.right = asked ? 0.01 : 1;
  const double margin = 0.03 * (window.right - window.left);
  window.left -= margin / 2;
  window.right += margin;
  return window;
}

}  // namespace overfit::report
