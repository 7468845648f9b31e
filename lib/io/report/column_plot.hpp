// Curves on common axes, as wide as a column of a paper and legible in grey: in SVG and for
// pgfplots.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "io/report/strokes.hpp"

namespace overfit::report {

/// The same words as a `formula` and in LaTeX.
struct Wording {
  std::string formula;
  std::string latex;
};

struct Trace {
  Wording label;
  Pen pen;
  Strokes strokes;
};

struct Panel {
  /// Of logarithms: y always, and x if it says so.
  Scale x;
  Scale y;
  bool is_x_logarithmic = false;
  Wording x_title;
  Wording y_title;
  std::vector<Trace> traces;
};

/// For R, the uniform functional and the union bound, by the key of its curve.
[[nodiscard]] Pen rung_pen(const std::string& key);
[[nodiscard]] Wording rung_wording(const std::string& key);

/// No two have the same dashes or the same marker.
inline constexpr std::array<Pen, 8> trace_pens{{
    {colour::blue, 1.3, "6 2.5", Marker::square},
    {colour::vermilion, 1.1, "", Marker::triangle},
    {colour::green, 1.5, "2.5 2", Marker::circle, true},
    {colour::purple, 1.3, "7 2 1.5 2", Marker::diamond},
    {colour::orange, 1.3, "4 4", Marker::wedge, true},
    {colour::sky, 1.3, "11 2.5", Marker::square, true},
    {colour::grey, 1.1, "6 2 1.5 2 1.5 2", Marker::diamond, true},
    {colour::black, 0.9, "1.5 4", Marker::wedge},
}};

/// Puts a few marks on each line that has a marker, at places where no other line has one.
void stagger_marks(Panel& panel);

// The panels stand one above another, under the legend of the first.
[[nodiscard]] std::string svg_of(const std::vector<Panel>& panels, const std::string& title);
[[nodiscard]] std::string pgfplots_of(const std::vector<Panel>& panels);

/// The first panel's traces, and a cross if any panel has one.
[[nodiscard]] std::vector<Trace> legend_of(const std::vector<Panel>& panels);
[[nodiscard]] bool has_crosses(const std::vector<Panel>& panels);

}  // namespace overfit::report
