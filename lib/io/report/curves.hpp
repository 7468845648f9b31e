// Probabilities and their bounds against eps: the numbers, the window on them, and the lines.
#pragma once

#include <string>
#include <vector>

#include "io/report/axes.hpp"
#include "io/report/strokes.hpp"
#include "io/write/table.hpp"
#include "overfit/analysis/analyze.hpp"

namespace overfit::report {

enum class Joining {
  steps,   ///< Each value holds from just past the eps before it: the event is delta >= eps.
  smooth,  ///< A continuous function, known at every step of the others.
  points,  ///< Estimates of a step function at these points only.
  // The truth falls with eps. So a bound that is known at these points only is still one if each
  // value is held towards the side on which it gives more away. A sloping line would not be.
  held_right,
  held_left,
};

inline constexpr const char* some_eps_sentence =
    " Bounds were computed at some values of ε only; a line between them stays on the safe side.";

struct Curve {
  std::string key;    ///< As in JSON and CSV.
  std::string label;  ///< A formula.
  Pen pen;
  Joining joining = Joining::steps;
  /// One for each eps. Absent where it was not computed.
  std::vector<Quantity> values;
  /// For a user's bound, whether each is on the wrong side of the truth. Otherwise empty.
  std::vector<bool> violated;
};

struct Curves {
  /// Ascending: those of the analysis, and others from 0 on at which a rung steps down.
  std::vector<Rational> eps;
  /// Whether each is one of the analysis.
  std::vector<bool> analysed;
  /// The rungs that are there, from the lowest up.
  std::vector<Curve> rungs;
  /// The combinatorial bounds, one for each of the analysis. One that was skipped has no values.
  std::vector<Curve> bounds;

  /// Null if the analysis lacks it.
  [[nodiscard]] const Curve* rung(std::string_view key) const;
};

[[nodiscard]] Curves curves_of(const Analysis& analysis, const RunControl& run);

/// A row for each eps, and a column for each curve that has values. That of a user's bound is
/// followed by NAME_violated.
[[nodiscard]] Table table_of(const Curves& curves, const std::vector<Curve>& shown);

/// The part of the plane that is drawn, with logarithms upwards.
struct Window {
  double left = 0;
  double right = 1;
  double bottom = 0;
  double top = 0;
};

/// It holds the rungs at every eps in [-1, 1] that was asked for. Beyond that it follows the lowest
/// rung down, but not past 10^deepest: deeper, the gaps between the rungs would be too thin to see.
[[nodiscard]] Window window_on(const Analysis& analysis, const Curves& curves,
                               double deepest = -12);

/// The curve's pen, with no marker if the points are many, and no line if they are few
/// and leave out steps.
[[nodiscard]] Pen pen_for(const Curves& curves, const Curve& curve);

/// Intervals get a band, or whiskers if they are single points.
[[nodiscard]] Strokes strokes_of(const Curves& curves, const Curve& curve, const Pen& pen);
void draw_curve(Svg& svg, const Axes& axes, const Curves& curves, const Curve& curve, Pen pen);

}  // namespace overfit::report
