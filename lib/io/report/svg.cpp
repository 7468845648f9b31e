#include "io/report/svg.hpp"

#include <fmt/core.h>

#include <cmath>

namespace overfit::report {
namespace {

/// Adding 0 turns -0 into 0.
double in_tenths(double pixels) { return std::round(pixels * 10) / 10 + 0.0; }

std::string path_through(const std::vector<Point>& points) {
  constexpr double unseen = 0.05;
  std::string path;
  Point last;
  for (const Point& point : points) {
    const Point next{in_tenths(point.x), in_tenths(point.y)};
    const bool level = std::abs(next.y - last.y) < unseen;
    const bool upright = std::abs(next.x - last.x) < unseen;
    if (path.empty() || (!level && !upright)) {
      path += fmt::format("{}{} {}", path.empty() ? 'M' : 'L', next.x, next.y);
    } else if (level != upright) {
      path += level ? fmt::format("H{}", next.x) : fmt::format("V{}", next.y);
    }
    last = next;
  }
  return path;
}

}  // namespace

void Svg::line(const std::vector<Point>& points, const Pen& pen) {
  if (points.size() < 2) return;
  body_ += fmt::format(R"(<path d="{}" fill="none" stroke="{}")", path_through(points), pen.colour);
  if (pen.width != 1) body_ += fmt::format(R"( stroke-width="{}")", pen.width);
  if (!pen.dashes.empty()) body_ += fmt::format(R"( stroke-dasharray="{}")", pen.dashes);
  body_ += "/>\n";
}

void Svg::area(const std::vector<Point>& points, std::string_view fill, double opacity) {
  if (points.empty()) return;
  body_ += fmt::format(R"(<path d="{}Z" fill="{}")", path_through(points), fill);
  if (opacity != 1) body_ += fmt::format(R"( fill-opacity="{}")", opacity);
  body_ += "/>\n";
}

void Svg::rectangle(const Box& box, std::string_view fill) {
  area({{box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}},
       fill);
}

void Svg::frame(const Box& box, const Pen& pen) {
  line({{box.left, box.top},
        {box.right, box.top},
        {box.right, box.bottom},
        {box.left, box.bottom},
        {box.left, box.top}},
       pen);
}

void Svg::disc(Point centre, double radius, std::string_view fill, std::string_view tooltip) {
  body_ +=
      fmt::format(R"(<circle cx="{}" cy="{}" r="{}" fill="{}" stroke="#222" stroke-width=".8")",
                  in_tenths(centre.x), in_tenths(centre.y), in_tenths(radius), fill);
  body_ +=
      tooltip.empty() ? "/>\n" : fmt::format("><title>{}</title></circle>\n", escape_xml(tooltip));
}

void Svg::marker(Point centre, const Pen& pen) {
  shape(centre, pen.marker, 1, pen.colour);
  if (pen.is_hollow) shape(centre, pen.marker, 0.6, colour::white);
}

void Svg::shape(Point centre, Marker marker, double size, std::string_view fill) {
  const auto around = [&](std::vector<Point> corners) {
    for (Point& corner : corners) corner = {centre.x + size * corner.x, centre.y + size * corner.y};
    return corners;
  };
  switch (marker) {
    case Marker::circle:
      body_ += fmt::format("<circle cx=\"{}\" cy=\"{}\" r=\"{}\" fill=\"{}\"/>\n",
                           in_tenths(centre.x), in_tenths(centre.y), in_tenths(4 * size), fill);
      return;
    case Marker::square:
      return area(around({{-2.8, -2.8}, {2.8, -2.8}, {2.8, 2.8}, {-2.8, 2.8}}), fill);
    case Marker::diamond:
      return area(around({{0, -3.8}, {3.4, 0}, {0, 3.8}, {-3.4, 0}}), fill);
    case Marker::triangle:
      return area(around({{0, -4.2}, {3.8, 2.6}, {-3.8, 2.6}}), fill);
    case Marker::wedge:
      return area(around({{0, 4.2}, {3.8, -2.6}, {-3.8, -2.6}}), fill);
    case Marker::cross:
      line(around({{-3.5, -3.5}, {3.5, 3.5}}), {fill, 1.5});
      return line(around({{-3.5, 3.5}, {3.5, -3.5}}), {fill, 1.5});
    case Marker::none:
      return;
  }
}

void Svg::whisker(Point from, Point to, std::string_view colour) {
  const Point arm = from.x == to.x && from.y != to.y ? Point{3, 0} : Point{0, 3};
  if (std::abs(from.x - to.x) + std::abs(from.y - to.y) < 0.5) return;
  line({from, to}, {colour});
  for (const Point& end : {from, to}) {
    line({{end.x - arm.x, end.y - arm.y}, {end.x + arm.x, end.y + arm.y}}, {colour});
  }
}

void Svg::text(Point at, const Label& label, const TextStyle& style) {
  if (label.markup.empty()) return;
  constexpr double to_baseline = 0.35 * font_size;
  body_ += style.upward ? fmt::format(R"*(<text transform="translate({} {}) rotate(-90)")*",
                                      in_tenths(at.x + to_baseline), in_tenths(at.y))
                        : fmt::format(R"(<text x="{}" y="{}")", in_tenths(at.x),
                                      in_tenths(at.y + to_baseline));
  if (style.anchor != Anchor::start) {
    body_ += fmt::format(R"( text-anchor="{}")", style.anchor == Anchor::end ? "end" : "middle");
  }
  if (style.colour != colour::black) body_ += fmt::format(R"( fill="{}")", style.colour);
  body_ += fmt::format(">{}</text>\n", label.markup);
}

std::string Svg::finish(double width, double height, std::string_view title) const {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(role="img" font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" font-size="{2}" )"
      R"(stroke-linejoin="round">)"
      "\n<title>{3}</title>\n<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n{4}</svg>\n",
      std::ceil(width), std::ceil(height), font_size, escape_xml(title), body_);
}

}  // namespace overfit::report
