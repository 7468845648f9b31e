#include "io/report/strokes.hpp"

#include <algorithm>
#include <cmath>

namespace overfit::report {
namespace {

/// Moves `end` towards `other` until it is neither below the corner nor to its right. False if no
/// such point lies between them. No sloping line leads to 0 on this scale.
bool pull_inside(Point& end, Point other, Point corner) {
  const auto [right, bottom] = corner;
  if (end.y < bottom) {
    if (other.y < bottom || (end.x != other.x && std::isinf(end.y))) return false;
    end = {std::lerp(other.x, end.x, (bottom - other.y) / (end.y - other.y)), bottom};
  }
  if (end.x > right) {
    if (other.x > right) return false;
    end = {right, std::lerp(other.y, end.y, (right - other.x) / (end.x - other.x))};
  }
  return true;
}

/// A lower bound may leave the window and come back, so a line can fall into pieces.
void add_cut_line(std::vector<std::vector<Point>>& pieces, const std::vector<Point>& line,
                  Point corner) {
  bool is_open = false;
  for (std::size_t i = 1; i < line.size(); ++i) {
    Point from = line[i - 1];
    Point to = line[i];
    if (from.y < corner.y) is_open = false;
    if (!pull_inside(from, to, corner) || !pull_inside(to, from, corner)) continue;
    if (!std::exchange(is_open, true)) pieces.push_back({from});
    pieces.back().push_back(to);
  }
}

}  // namespace

Strokes visible_part(const Strokes& strokes, const Scale& x, const Scale& y) {
  const auto nearest = [&](Point point) {
    return Point{std::clamp(point.x, x.least, x.most), std::clamp(point.y, y.least, y.most)};
  };
  Strokes seen;
  for (const Point& corner : strokes.band) seen.band.push_back(nearest(corner));
  for (const std::vector<Point>& line : strokes.lines)
    add_cut_line(seen.lines, line, {x.most, y.least});
  for (const auto& [from, to] : strokes.whiskers) {
    if (from.x <= x.most) seen.whiskers.emplace_back(nearest(from), nearest(to));
  }
  for (const Point& mark : strokes.marks) {
    if (mark.x <= x.most && mark.y >= y.least) seen.marks.push_back(mark);
  }
  const double least_gap = (x.most - x.least) / 30;
  for (const Point& cross : strokes.crosses) {
    if (cross.x <= x.most && (seen.crosses.empty() || cross.x >= seen.crosses.back().x + least_gap))
      seen.crosses.push_back(nearest(cross));
  }
  return seen;
}

void draw_strokes(Svg& svg, const Axes& axes, const Strokes& strokes, const Pen& pen) {
  const auto pixel = [&](Point point) { return axes.at(point.x, point.y); };
  const auto pixels = [&](std::vector<Point> points) {
    std::ranges::transform(points, points.begin(), pixel);
    return points;
  };
  const Strokes seen = visible_part(strokes, axes.x(), axes.y());
  svg.area(pixels(seen.band), pen.colour, 0.2);
  for (const std::vector<Point>& line : seen.lines) svg.line(pixels(line), pen);
  for (const auto& [from, to] : seen.whiskers) svg.whisker(pixel(from), pixel(to), pen.colour);
  for (const Point& mark : seen.marks) svg.marker(pixel(mark), pen);
  for (const Point& cross : seen.crosses) svg.marker(pixel(cross), cross_pen);
}

}  // namespace overfit::report
