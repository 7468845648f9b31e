// Probabilities and their bounds against eps: the numbers, the window on them, and the lines.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "io/report/plot.hpp"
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

/// With more, a curve has a line and no marks.
constexpr long few_points = 16;

inline constexpr const char* eps_title = "overfitting $ε$";
inline constexpr const char* some_eps_sentence =
    " Bounds were computed at some values of $ε$ only; a line between them stays on the safe side.";

struct Curve {
  Heading heading;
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
  /// Of each in the analysis's curve, if it is there.
  std::vector<std::optional<std::size_t>> index;
  /// The rungs that are there, from the lowest up.
  std::vector<Curve> rungs;
  /// The combinatorial bounds, one for each of the analysis. One that was skipped has no values.
  std::vector<Curve> bounds;

  /// Null if the analysis lacks it.
  [[nodiscard]] const Curve* rung(std::string_view key) const;
  /// Those of these rungs that are there.
  [[nodiscard]] std::vector<const Curve*> rungs_named(const std::vector<std::string>& keys) const;
};

[[nodiscard]] Curves curves_of(const Analysis& analysis, const FineCurve& fine);
[[nodiscard]] std::vector<const Curve*> pointers_to(const std::vector<Curve>& curves);

/// A row for each eps, and a column for each curve that has values. It refers to them.
[[nodiscard]] Listing curves_listing(const Curves& curves, const std::vector<const Curve*>& shown);

/// The label, with the weakest kind among the values.
[[nodiscard]] std::string with_kind(const std::string& label, const std::vector<Quantity>& values);

/// The part of the plane that is drawn, with logarithms upwards.
struct Window {
  double left = 0;
  double right = 1;
  double bottom = 0;
  double top = 0;
};

/// It holds the curves at every eps in [-1, 1] that was asked for. Beyond that it follows the first
/// curve down, but not past 10^deepest: deeper, the gaps between them would be too thin to see.
[[nodiscard]] Window window_on(const Analysis& analysis, const Curves& curves,
                               const std::vector<const Curve*>& shown, double deepest);

/// Intervals get a band, or whiskers if they are single points. The pen loses its marker if the
/// points are many, and its line if they are few and leave out steps.
[[nodiscard]] Trace trace_of(const Curves& curves, const Curve& curve, Pen pen);

}  // namespace overfit::report
