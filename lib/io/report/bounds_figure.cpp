// A panel for each combinatorial bound: there are more of them than colours that can be told apart.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/report/curves.hpp"
#include "io/report/figures.hpp"

namespace overfit::report {
namespace {

Pen panel_pen(const Curves& curves, const Curve& curve) {
  Pen pen = pen_for(curves, curve);
  if (curve.joining == Joining::steps) pen.marker = Marker::none;
  pen.width *= 0.8;
  return pen;
}

bool is_void_past_zero(const Curves& curves, const Curve& bound) {
  bool any = false;
  for (std::size_t i = 0; i < bound.values.size(); ++i) {
    if (curves.eps[i] <= 0 || !bound.values[i].has_value()) continue;
    if (interval_of(bound.values[i]).upper > 0) return false;
    any = true;
  }
  return any;
}

void draw_bound_panel(Svg& svg, const Box& box, const Window& window, const Curves& curves,
                      const BoundDescription& description, const Curve& bound) {
  const bool of_uniform = description.functional == BoundDescription::Functional::uniform;
  const Axes axes(
      svg, {box.left, box.top + 12, box.right, box.bottom},
      linear_scale(window.left, window.right, std::max(3, static_cast<int>(box.width() / 60))),
      log_scale(window.bottom, window.top, 6), "", "");
  svg.text({axes.frame().right, box.top + 12},
           formula(fmt::format("{} {} {}", bound.label,
                               description.side == BoundDescription::Side::upper ? "≥" : "≤",
                               of_uniform ? "uniform" : "$R_{ε}$")),
           {Anchor::end});
  for (const Curve* curve :
       {curves.rung(of_uniform ? "uniform" : "overfitting"), curves.rung("union"), &bound}) {
    if (curve != nullptr) draw_curve(svg, axes, curves, *curve, panel_pen(curves, *curve));
  }
  if (is_void_past_zero(curves, bound)) {
    svg.text({axes.frame().left + 8, axes.frame().bottom - 10}, formula("≤ 0 for $ε$ > 0"),
             {.colour = colour::green});
  }
}

/// As near a square as it can be, so that the figure fits a page.
std::size_t panels_across(std::size_t panels) {
  if (panels <= 3) return panels;
  return panels == 4 ? 2 : (panels <= 9 ? 3 : 4);
}

}  // namespace

std::optional<Figure> bounds_figure(const Analysis& analysis, const Curves& curves) {
  std::vector<std::size_t> computed;
  Window window = window_on(analysis, curves);
  for (std::size_t b = 0; b < curves.bounds.size(); ++b) {
    if (!curves.bounds[b].values.empty()) computed.push_back(b);
    for (const Quantity& value : curves.bounds[b].values) {
      const double height = log_reading(value).value;
      window.top = std::max(window.top, height);
      if (analysis.options.eps.empty() || !std::isfinite(height)) continue;
      window.bottom = std::min(window.bottom, height - 0.15);
    }
  }
  if (computed.empty()) return std::nullopt;

  const Curve& first = curves.bounds[computed.front()];
  std::vector<LegendEntry> legend{{formula("the panel’s bound"), panel_pen(curves, first)}};
  std::vector<Curve> tabled;
  for (const char* key : {"overfitting", "uniform", "union"}) {
    if (const Curve* rung = curves.rung(key)) {
      legend.push_back({formula(rung->label), panel_pen(curves, *rung)});
      tabled.push_back(*rung);
    }
  }
  tabled.insert(tabled.end(), curves.bounds.begin(), curves.bounds.end());

  Svg svg;
  const double top = draw_legend(svg, legend, figure_width, 6);
  const std::size_t across = panels_across(computed.size());
  const double width = figure_width / static_cast<double>(across);
  const double height = across >= 3 ? 160 : 250;
  Box box;
  for (std::size_t i = 0; i < computed.size(); ++i) {
    const std::size_t row = i / across;
    const Point corner{width * static_cast<double>(i % across),
                       top + height * static_cast<double>(row)};
    box = {corner.x, corner.y, corner.x + width, corner.y + height};
    draw_bound_panel(svg, box, window, curves, analysis.bounds[computed[i]].description,
                     curves.bounds[computed[i]]);
  }
  svg.text({figure_width / 2, box.bottom + 8}, formula("overfitting $ε$"), {Anchor::middle});

  const bool is_any_violated = std::ranges::any_of(
      analysis.bounds, [](const CombinatorialBound& bound) { return !bound.violated.empty(); });
  return Figure{"bounds",
                "Bounds that use the structure of the family, each beside the union bound and the "
                "probability that it bounds, where that was counted. A curve that meets the lower "
                "edge is off the scale or not positive there." +
                    std::string(first.joining == Joining::steps ? "" : some_eps_sentence) +
                    (is_any_violated ? cross_sentence : "") +
                    interval_sentence(analysis, analysis.options.deep_tail ? "Whiskers" : "Bands"),
                svg.finish(figure_width, box.bottom + 22, "Combinatorial bounds"),
                csv_of(table_of(curves, tabled))};
}

}  // namespace overfit::report
