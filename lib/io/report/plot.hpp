// A figure as data, from which its SVG, its pgfplots picture and its CSV are drawn. Doubles place
// things here, and decide no result. Strings are markup.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/write/document.hpp"
#include "overfit/io/write.hpp"

namespace overfit::report {

// In pixels. A column of a paper is 85 mm, at which the letters are 9 points high.
constexpr double page_width = 640;
constexpr double column_width = 320;
constexpr double font_size = 12;

/// The palette of Okabe and Ito, which readers with any common colour blindness can tell apart.
namespace colour {
constexpr std::string_view black = "#000000";
constexpr std::string_view blue = "#0072b2";
constexpr std::string_view sky = "#56b4e9";
constexpr std::string_view green = "#009e73";
constexpr std::string_view orange = "#e69f00";
constexpr std::string_view vermilion = "#d55e00";
constexpr std::string_view purple = "#cc79a7";
constexpr std::string_view grey = "#666666";
constexpr std::string_view faint = "#e4e4e4";
constexpr std::string_view white = "#ffffff";
}  // namespace colour

enum class Marker { none, circle, square, diamond, triangle, wedge, cross };

struct Pen {
  std::string_view colour = colour::black;
  double width = 1;
  /// Lengths on and off, up to the first 0.
  std::array<double, 6> dashes{};
  Marker marker = Marker::none;
  bool is_hollow = false;
};

/// Where a bound is on the wrong side of the truth.
inline constexpr Pen cross_pen{.width = 0, .marker = Marker::cross};

struct Label {
  std::string text;
  /// The whole of a name that was shortened.
  std::string tooltip;
};

/// In the units of the axes. A logarithmic axis holds the logarithms, to base 10.
struct Point {
  double x = 0;
  double y = 0;
};

using Line = std::vector<Point>;

[[nodiscard]] inline Line rectangle(Point from, Point to) {
  return {from, {to.x, from.y}, to, {from.x, to.y}};
}

/// What is drawn with one pen.
struct Trace {
  /// For the legend, if it is not empty.
  std::string label;
  Pen pen;
  std::vector<Line> areas;
  double opacity = 1;  ///< Of the areas.
  std::vector<Line> lines;
  /// Each is level or upright.
  std::vector<std::pair<Point, Point>> whiskers;
  std::vector<Point> marks;
  std::vector<Point> crosses;
  /// Whether a line runs through the middle of a thin range.
  bool bridges_ranges = false;
};

/// A vertex of a graph, with its label to the right.
struct Disc {
  Point at;
  double radius = 0;  ///< In pixels.
  std::string_view fill;
  std::string tooltip;
  Label label;
};

struct Tick {
  double value = 0;
  Label label;  ///< Empty for a minor tick.
};

struct Axis {
  double least = 0;
  double most = 1;
  std::vector<Tick> ticks;
  std::string title;
};

// Each has at most `steps` steps between labels. The range must not be empty.

[[nodiscard]] Axis linear_axis(std::string title, double least, double most, int steps);
/// Ticks at whole numbers only.
[[nodiscard]] Axis whole_axis(std::string title, double least, double most, int steps);
/// The ends are logarithms. It starts at a power of ten, and reaches at least the next.
[[nodiscard]] Axis log_axis(std::string title, double least, double most, int steps);

struct Panel {
  Axis x;
  Axis y;
  double height = 0;  ///< Of its frame, in pixels.
  std::vector<Trace> traces;
  // Only SVG draws the rest.
  std::string title;
  /// Beside the frame, on the scale of y.
  std::vector<Tick> right_labels;
  std::vector<Disc> discs;
  bool has_grid = true;
  bool has_frame = true;
};

struct LegendEntry {
  enum class Sample { line, patch, disc, none };

  std::string label;
  Pen pen;
  Sample sample = Sample::line;
};

struct Plot {
  std::string name;
  std::string title;
  std::string caption;
  /// Row by row.
  std::vector<Panel> panels;
  /// Those that are drawn.
  Listing numbers;
  double width = page_width;
  std::size_t panels_across = 1;
  /// It follows the entries of the traces.
  std::vector<LegendEntry> more_legend;
  /// If it has tables, the figure is for a paper, and comes for pgfplots too.
  std::vector<Passage> tables;
};

/// An entry for each label of a trace, and one for the crosses.
[[nodiscard]] std::vector<LegendEntry> legend_of(const Plot& plot);
/// With what its crosses, bands and whiskers mean.
[[nodiscard]] std::string caption_of(const Plot& plot);
[[nodiscard]] Figure drawn(const Plot& plot, const std::vector<Note>& notes = {},
                           const Spelling& spelling = {});

[[nodiscard]] std::string as_svg(const Plot& plot, const std::string& caption);
/// The panels stand one above another.
[[nodiscard]] std::string as_pgfplots(const Plot& plot, const std::string& caption);

/// A quantity's place on an axis, and the ends of its interval.
struct Reading {
  double value = 0;
  double lower = 0;
  double upper = 0;
  /// If so, no one number stands for it, and `value` is its lower end.
  bool is_range = false;
  /// Whether it is a range whose band may be too thin to see.
  bool is_thin = false;
};

/// The quantity must have a value.
[[nodiscard]] Reading linear_reading(const Quantity& quantity);
/// Also of values past the range of a double. Minus infinity for one that is absent or not
/// positive.
[[nodiscard]] Reading log_reading(const Quantity& quantity);

/// The least and the greatest finite height in the traces; 0 and 0 if there is none.
[[nodiscard]] std::pair<double, double> heights_of(const std::vector<Trace>& traces);

/// Cuts the traces to what lies above the bottom and left of the right edge. An area or a cross
/// that lies below is moved up to the edge, and crosses that would run together are thinned.
void cut_to_frame(Panel& panel);

/// In pixels, and generous, since the reader's font is not known.
[[nodiscard]] double width_in_pixels(std::string_view markup);

/// A user's names that are seen together, each at most `room` wide. Those that differ get labels
/// that differ.
[[nodiscard]] std::vector<Label> name_labels(const std::vector<std::string>& names, double room);

}  // namespace overfit::report
