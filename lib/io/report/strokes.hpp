// What is drawn of one curve, in the units of its axes.
#pragma once

#include <utility>
#include <vector>

#include "io/report/axes.hpp"
#include "io/report/svg.hpp"

namespace overfit::report {

struct Strokes {
  /// The outline of the intervals.
  std::vector<Point> band;
  std::vector<std::vector<Point>> lines;
  std::vector<std::pair<Point, Point>> whiskers;
  std::vector<Point> marks;
  /// Where a bound is on the wrong side of the truth.
  std::vector<Point> crosses;
};

inline constexpr Pen cross_pen{colour::black, 0, "", Marker::cross};
inline constexpr const char* cross_sentence =
    " A cross marks where a bound is on the wrong side of the truth.";

/// Cut to what lies above the bottom and left of the right edge. A band or a cross that lies below
/// is moved up to the edge, and crosses that would run together are thinned.
[[nodiscard]] Strokes visible_part(const Strokes& strokes, const Scale& x, const Scale& y);

void draw_strokes(Svg& svg, const Axes& axes, const Strokes& strokes, const Pen& pen);

}  // namespace overfit::report
