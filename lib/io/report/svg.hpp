// A drawing in pixels, with y downwards. It uses no ids and no style sheet, so that any number of
// drawings can share a page, and any viewer or converter shows them alike.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/report/label.hpp"

namespace overfit::report {

constexpr double figure_width = 640;

/// The palette of Okabe and Ito, which readers with any common colour blindness can tell apart.
namespace colour {
constexpr std::string_view black = "#000";
constexpr std::string_view blue = "#0072b2";
constexpr std::string_view sky = "#56b4e9";
constexpr std::string_view green = "#009e73";
constexpr std::string_view orange = "#e69f00";
constexpr std::string_view vermilion = "#d55e00";
constexpr std::string_view purple = "#cc79a7";
constexpr std::string_view grey = "#666";
constexpr std::string_view faint = "#e4e4e4";
constexpr std::string_view white = "#fff";
}  // namespace colour

struct Point {
  double x = 0;
  double y = 0;
};

struct Box {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;

  [[nodiscard]] double width() const { return right - left; }
  [[nodiscard]] double height() const { return bottom - top; }
};

enum class Marker { none, circle, square, diamond, triangle, wedge, cross };

struct Pen {
  std::string_view colour = colour::black;
  double width = 1;
  std::string_view dashes;
  Marker marker = Marker::none;
  bool is_hollow = false;
};

enum class Anchor { start, middle, end };

struct TextStyle {
  Anchor anchor = Anchor::start;
  std::string_view colour = colour::black;
  bool upward = false;
};

class Svg {
 public:
  /// Leaves out a point that is too close to the one before it to be seen.
  void line(const std::vector<Point>& points, const Pen& pen);
  void area(const std::vector<Point>& points, std::string_view fill, double opacity = 1);
  void rectangle(const Box& box, std::string_view fill);
  void frame(const Box& box, const Pen& pen);
  /// The tooltip is a user's text.
  void disc(Point centre, double radius, std::string_view fill, std::string_view tooltip = {});
  void marker(Point centre, const Pen& pen);
  /// A line with a short bar across each end. It must be level or upright.
  void whisker(Point from, Point to, std::string_view colour = colour::black);
  /// `at` is halfway up the letters.
  void text(Point at, const Label& label, const TextStyle& style = {});
  void add(std::string_view markup) { body_ += markup; }

  /// The whole file.
  [[nodiscard]] std::string finish(double width, double height, std::string_view title) const;

 private:
  void shape(Point centre, Marker marker, double size, std::string_view fill);

  std::string body_;
};

}  // namespace overfit::report
