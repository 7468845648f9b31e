#include "io/report/bars.hpp"

#include <algorithm>
#include <cmath>

namespace overfit::report {

std::string bar_chart(const std::vector<Bar>& bars, BarScale scale, std::string_view axis_title,
                      std::string_view title) {
  const auto reading = scale == BarScale::linear ? linear_reading : log_reading;
  double names = 0;
  double remarks = 0;
  double least = 0;
  double most = 0;
  for (const Bar& bar : bars) {
    names = std::max(names, bar.name.width);
    remarks = std::max(remarks, bar.remark.width);
    if (!bar.value.has_value()) continue;
    const Reading length = reading(bar.value);
    if (std::isfinite(length.lower)) least = std::min(least, length.lower);
    most = std::max(most, length.upper);
  }
  if (most - least < 1e-9) most = 1;

  constexpr double row_height = 22;
  const auto rows = static_cast<double>(bars.size());
  const Box outer{names + 4, -4, figure_width - remarks - 4, rows * row_height + 62};
  const int steps = std::max(2, static_cast<int>(outer.width() / 60));
  Svg svg;
  const Axes axes(svg, outer,
                  scale == BarScale::linear ? linear_scale(least, most * 1.05, steps)
                                            : log_scale(least, most, steps),
                  {-0.65, rows - 0.35}, axis_title, "");
  double row = rows;
  for (const Bar& bar : bars) {
    const Point base = axes.at(0, --row);
    svg.text({axes.frame().left - 8, base.y}, bar.name, {Anchor::end});
    svg.text({axes.frame().right + 8, base.y}, bar.remark);
    if (!bar.value.has_value()) continue;
    const Reading length = reading(bar.value);
    svg.rectangle({base.x, base.y - 7, axes.at(length.value, row).x, base.y + 7}, bar.colour);
    svg.whisker(axes.at(length.lower, row), axes.at(length.upper, row));
  }
  return svg.finish(figure_width, outer.bottom, title);
}

void draw_columns(Svg& svg, const Axes& axes, const std::vector<Column>& columns) {
  const double pitch = axes.frame().width() / (axes.x().most - axes.x().least);
  const double half_width = std::clamp(0.4 * pitch, 1.0, 14.0);
  const auto pixel = [&](const Column& column) {
    return std::lround(axes.at(static_cast<double>(column.at), 0).x);
  };
  for (auto next = columns.begin(); next != columns.end();) {
    auto tallest = next;
    for (; next != columns.end() && pixel(*next) == pixel(*tallest); ++next) {
      if (next->height.value > tallest->height.value) tallest = next;
    }
    const auto x = static_cast<double>(tallest->at);
    const Reading& height = tallest->height;
    const Point top = axes.at(x, height.value);
    svg.rectangle({top.x - half_width, top.y, top.x + half_width, axes.frame().bottom},
                  tallest->colour);
    svg.whisker(axes.at(x, height.lower), axes.at(x, height.upper));
  }
}

double top_of(const std::vector<Column>& columns) {
  double top = 0;
  for (const Column& column : columns) top = std::max(top, column.height.upper);
  return 1.06 * top;
}

}  // namespace overfit::report
