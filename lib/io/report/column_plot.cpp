#include "io/report/column_plot.hpp"

#include <algorithm>
#include <cmath>

namespace overfit::report {

Pen rung_pen(const std::string& key) {
  if (key == "overfitting") return {colour::black, 2.2, "", Marker::circle};
  if (key == "uniform") return {"#b4b4b4", 3.2, "", Marker::circle};
  return {colour::grey, 1, "1 2", Marker::diamond};
}

Wording rung_wording(const std::string& key) {
  return key == "overfitting" ? Wording{"$R_{ε}$", "$R_\\varepsilon$"} : Wording{key, key};
}

void stagger_marks(Panel& panel) {
  constexpr int marks = 4;
  const auto is_marked = [](const Trace& trace) {
    return trace.pen.width > 0 && trace.pen.marker != Marker::none;
  };
  const auto marked = static_cast<double>(std::ranges::count_if(panel.traces, is_marked));
  double place = 0.5;
  for (Trace& trace : panel.traces) {
    if (!is_marked(trace)) continue;
    trace.strokes.marks.clear();
    for (int mark = 0; mark < marks; ++mark) {
      const double x = std::lerp(panel.x.least, panel.x.most, (mark + place / marked) / marks);
      for (const std::vector<Point>& line : trace.strokes.lines) {
        // The line is made of steps, so it is level between two corners that differ in x.
        const auto next = std::ranges::upper_bound(line, x, {}, &Point::x);
        if (next != line.begin() && next != line.end()) trace.strokes.marks.push_back({x, next->y});
      }
    }
    ++place;
  }
}

bool has_crosses(const std::vector<Panel>& panels) {
  return std::ranges::any_of(panels, [](const Panel& panel) {
    return std::ranges::any_of(panel.traces, [&](const Trace& trace) {
      return !visible_part({.crosses = trace.strokes.crosses}, panel.x, panel.y).crosses.empty();
    });
  });
}

std::vector<Trace> legend_of(const std::vector<Panel>& panels) {
  std::vector<Trace> legend;
  for (const Trace& trace : panels.front().traces) legend.push_back({trace.label, trace.pen});
  if (has_crosses(panels)) legend.push_back({{"violated", "violated"}, cross_pen});
  return legend;
}

std::string svg_of(const std::vector<Panel>& panels, const std::string& title) {
  // 85 mm, at which the letters are 9 points high.
  constexpr double width = 320;
  const double height = panels.size() == 1 ? 250 : 190;
  std::vector<LegendEntry> legend;
  for (const Trace& entry : legend_of(panels))
    legend.push_back({formula(entry.label.formula), entry.pen});
  Svg svg;
  double top = draw_legend(svg, legend, width, 2) - 6;
  for (const Panel& panel : panels) {
    const Axes axes(svg, {0, top, width, top + height}, panel.x, panel.y, panel.x_title.formula,
                    panel.y_title.formula);
    for (const Trace& trace : panel.traces) draw_strokes(svg, axes, trace.strokes, trace.pen);
    top += height;
  }
  return svg.finish(width, top, title);
}

}  // namespace overfit::report
