// Scales, axes and legends. Doubles place things here, and decide no result.
#pragma once

#include <string_view>
#include <vector>

#include "io/report/svg.hpp"
#include "overfit/exact/quantity.hpp"

namespace overfit::report {

/// A quantity's place on a scale, and the ends of its interval.
struct Reading {
  double value = 0;
  double lower = 0;
  double upper = 0;
  /// If so, no value within the interval is known, and `value` is its lower end.
  bool is_range = false;
};

/// The quantity must have a value.
[[nodiscard]] Reading linear_reading(const Quantity& quantity);

/// Logarithms to base 10, also of values past the range of a double. Minus infinity for one that
/// is absent or not positive.
[[nodiscard]] Reading log_reading(const Quantity& quantity);

struct Tick {
  double value = 0;
  Label label;  ///< Empty for a minor tick.
};

struct Scale {
  double least = 0;
  double most = 1;
  std::vector<Tick> ticks;

  [[nodiscard]] double widest_label() const;
};

// Each has at most `steps` steps between labels. The range must not be empty.

[[nodiscard]] Scale linear_scale(double least, double most, int steps);
/// Ticks at whole numbers only.
[[nodiscard]] Scale whole_scale(double least, double most, int steps);
/// The arguments are logarithms, and are widened to whole ones.
[[nodiscard]] Scale log_scale(double least, double most, int steps);

/// A frame with ticks, labels and level grid lines, all inside the box that it is given.
class Axes {
 public:
  /// The titles are formulas, and may be empty.
  Axes(Svg& svg, const Box& outer, Scale x, Scale y, std::string_view x_title,
       std::string_view y_title);

  /// The pixel of a point, or the nearest one in the frame.
  [[nodiscard]] Point at(double x, double y) const;
  [[nodiscard]] const Box& frame() const { return frame_; }
  [[nodiscard]] const Scale& x() const { return x_; }
  [[nodiscard]] const Scale& y() const { return y_; }

 private:
  Scale x_;
  Scale y_;
  Box frame_;
};

struct LegendEntry {
  enum class Sample { line, patch, disc };

  Label label;
  Pen pen;
  Sample sample = Sample::line;
};

/// Sets the entries in centred lines from `top` down, and returns where they end.
double draw_legend(Svg& svg, const std::vector<LegendEntry>& entries, double width, double top);

}  // namespace overfit::report
