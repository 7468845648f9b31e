// Probabilities and their bounds against eps: the numbers, the window on them, and the lines.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/report/plot.hpp"
#include "overfit/analysis/analyze.hpp"

namespace overfit::report {

enum class Joining {
  steps,   ///< Each value holds from just past the eps before it: the event is delta >= eps.
  smooth,  ///< Straight lines join the points.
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

/// A value on the plane.
struct Placed {
  double x = 0;
  Reading height;
  /// No probability changes from just past this to `x`, so the value holds there too.
  double from = 0;
  bool has_mark = true;
  bool is_violated = false;
};

/// Intervals get a band, or whiskers if they are single points. Many points get no marks, and a few
/// that leave out steps get no line.
[[nodiscard]] Trace trace_through(const std::vector<Placed>& values, std::string label, Pen pen,
                                  Joining joining);

/// A point of an analysis's ladder, and where it stands on the level axis.
struct Station {
  double x = 0;
  const Analysis* analysis = nullptr;
  const CurvePoint* point = nullptr;
  /// In the analysis's own curve, if it is there.
  std::optional<std::size_t> index;
};

struct Curve {
  Heading heading;
  Pen pen;
  /// Absent where it was not computed.
  std::function<Datum(const Station&)> at;
  Joining joining = Joining::smooth;
  /// Whether CSV has a column that says where it is violated.
  bool is_from_user = false;
  Reading (*reading)(const Quantity&) = log_reading;
};

/// The part of the plane that is drawn, with logarithms upwards.
struct Window {
  double left = 0;
  double right = 0;
  double bottom = 0;
  double top = 0;
};

/// It refers to the analyses and the points that it is made of.
class Curves {
 public:
  /// Straight lines through these stations, which ascend. Their analyses have the same bounds.
  explicit Curves(std::vector<Station> stations);
  /// The ladder against eps, with its steps. Only eps from -1 to 1 are drawn.
  Curves(const Analysis& analysis, const FineCurve& fine);

  [[nodiscard]] const std::vector<Station>& stations() const { return *stations_; }
  /// Those that are there, from the lowest up. With no keys, all of them.
  [[nodiscard]] std::vector<Curve> rungs(const std::vector<std::string>& keys = {}) const;
  /// One for each combinatorial bound.
  [[nodiscard]] const std::vector<Curve>& bounds() const { return bounds_; }

  [[nodiscard]] bool has_values(const Curve& curve) const;
  [[nodiscard]] std::vector<Placed> placed(const Curve& curve) const;
  /// Its label says the weakest kind among its values.
  [[nodiscard]] Trace trace(const Curve& curve) const;
  /// A row for each station, and a column for each curve that has values.
  [[nodiscard]] Listing listing(const std::vector<Curve>& shown) const;

  /// It holds the curves at every eps that was asked for. Beyond that it follows the first curve
  /// down, but not past 10^deepest: deeper, the gaps between them would be too thin to see.
  [[nodiscard]] Window window(const std::vector<Curve>& shown, double deepest) const;

 private:
  std::shared_ptr<const std::vector<Station>> stations_;
  std::vector<Curve> rungs_;
  std::vector<Curve> bounds_;
  /// Null unless the stations are its points.
  const FineCurve* fine_ = nullptr;
};

}  // namespace overfit::report
