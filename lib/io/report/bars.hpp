#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/report/axes.hpp"

namespace overfit::report {

struct Bar {
  Label name;
  Quantity value;  ///< No bar if it is absent.
  Label remark;    ///< At the right: the value in figures.
  std::string_view colour = colour::blue;
};

enum class BarScale { linear, logarithmic };

/// An SVG file with a level bar for each row, from 0 or from 1, and whiskers on estimates.
[[nodiscard]] std::string bar_chart(const std::vector<Bar>& bars, BarScale scale,
                                    std::string_view axis_title, std::string_view title);

struct Column {
  long at = 0;
  Reading height;
  std::string_view colour = colour::blue;
};

/// Upright bars at whole numbers, which must ascend. Of those in one pixel the tallest is drawn.
void draw_columns(Svg& svg, const Axes& axes, const std::vector<Column>& columns);

/// From 0 to a little above the tallest.
[[nodiscard]] double top_of(const std::vector<Column>& columns);

}  // namespace overfit::report
