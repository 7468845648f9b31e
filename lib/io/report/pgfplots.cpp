// A column plot as a TikZ picture, which holds its own numbers and takes the paper's fonts.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

#include "io/report/column_plot.hpp"

namespace overfit::report {
namespace {

constexpr double points_in_a_pixel = 0.75;

/// From "#rgb" or "#rrggbb".
std::string tikz_colour(std::string_view colour) {
  const std::size_t digits = colour.size() / 3;
  const auto part = [&](std::size_t i) {
    return std::stoi(std::string(colour.substr(1 + i * digits, digits)), nullptr, 16);
  };
  return fmt::format("color={{rgb,{}:red,{};green,{};blue,{}}}", digits == 1 ? 15 : 255, part(0),
                     part(1), part(2));
}

std::string tikz_style(const Pen& pen) {
  static const std::map<Marker, const char*> marks{
      {Marker::none, "none"},         {Marker::circle, "*"},        {Marker::square, "square*"},
      {Marker::diamond, "diamond*"},  {Marker::wedge, "triangle*"}, {Marker::cross, "x"},
      {Marker::triangle, "triangle*"}};
  std::string style = tikz_colour(pen.colour);
  style += pen.width > 0 ? fmt::format(", line width={:.2g}pt", pen.width * points_in_a_pixel)
                         : ", only marks";
  std::istringstream dashes{std::string(pen.dashes)};
  const char* start = ", dash pattern=";
  for (double on = 0, off = 0; dashes >> on >> off; start = " ") {
    style += fmt::format("{}on {:.2g}pt off {:.2g}pt", start, on * points_in_a_pixel,
                         off * points_in_a_pixel);
  }
  const bool is_small = pen.marker == Marker::circle || pen.marker == Marker::square;
  return style +
         fmt::format(", mark={}, mark size={}pt, mark options={{solid, line width={}pt{}{}}}",
                     marks.at(pen.marker), is_small ? 1.9 : 2.7,
                     pen.marker == Marker::cross ? 1 : 0.6, pen.is_hollow ? ", fill=white" : "",
                     pen.marker == Marker::wedge ? ", rotate=180" : "");
}

/// By its logarithm, since it may be past the range of a double.
std::string power_text(double exponent) {
  const double whole = std::floor(exponent);
  return fmt::format("{:.4g}e{}", std::pow(10, exponent - whole), std::lround(whole));
}

std::string x_text(const Panel& panel, double x) {
  return panel.is_x_logarithmic ? power_text(x) : fmt::format("{:.6g}", x);
}

/// Leaves out a corner that is too close to the last one to be seen, since TeX's memory is small.
std::string plot_through(const Panel& panel, const std::vector<Point>& points,
                         const std::string& style) {
  if (points.empty()) return "";
  const auto is_near = [](double one, double other, const Scale& scale) {
    return std::abs(one - other) < (scale.most - scale.least) / 500;
  };
  std::string text = fmt::format("\\addplot[{}, forget plot] coordinates {{", style);
  const Point* last = nullptr;
  long count = 0;
  for (const Point& point : points) {
    if (last != nullptr && is_near(point.x, last->x, panel.x) && is_near(point.y, last->y, panel.y))
      continue;
    last = &point;
    text += fmt::format("{}({},{})", count++ % 5 == 0 ? "\n  " : " ", x_text(panel, point.x),
                        power_text(point.y));
  }
  return text + "};\n";
}

std::string trace_plots(const Panel& panel, const Trace& trace, const std::string& style) {
  const Strokes seen = visible_part(trace.strokes, panel.x, panel.y);
  const std::string colour = tikz_colour(trace.pen.colour);
  std::string text = plot_through(panel, seen.band, colour + ", fill, draw=none, opacity=0.2");
  for (const std::vector<Point>& line : seen.lines)
    text += plot_through(panel, line, style + ", mark=none");
  for (const auto& [from, to] : seen.whiskers)
    text += plot_through(panel, {from, to}, colour + ", mark=-");
  if (trace.pen.marker != Marker::none)
    text += plot_through(panel, seen.marks, style + ", only marks");
  return text + plot_through(panel, seen.crosses, tikz_style(cross_pen));
}

}  // namespace

std::string pgfplots_of(const std::vector<Panel>& panels) {
  const std::vector<Trace> legend = legend_of(panels);
  std::string text = "% Needs \\usepackage{pgfplots}.\n\\begin{tikzpicture}\n";
  for (std::size_t i = 0; i < legend.size(); ++i)
    text +=
        fmt::format("\\pgfplotsset{{curve {}/.style={{{}}}}}\n", i + 1, tikz_style(legend[i].pen));
  const auto is_long = [](const Trace& entry) { return entry.label.formula.size() > 10; };
  for (std::size_t p = 0; p < panels.size(); ++p) {
    const Panel& panel = panels[p];
    text += fmt::format(
        "\\begin{{axis}}[name=panel {}, {}width=0.97\\linewidth, height={}\\linewidth,\n"
        "  font=\\footnotesize, xmode={}, ymode=log, xmin={}, xmax={}, ymin={}, ymax={},\n"
        "  xlabel={{{}}}, ylabel={{{}}}, xlabel near ticks, ylabel near ticks,\n"
        "  scaled x ticks=false, xticklabel style={{/pgf/number format/fixed, "
        "/pgf/number format/precision=4}},\n"
        "  ymajorgrids, grid style={{black!10}}, legend columns={}, legend cell align=left,\n"
        "  legend style={{at={{(1,1.02)}}, anchor=south east, draw=none, column sep=2pt}}]\n",
        p + 1,
        p == 0 ? "" : fmt::format("at=(panel {}.below south west), anchor=above north west, ", p),
        panels.size() == 1 ? 0.8 : 0.6, panel.is_x_logarithmic ? "log" : "normal",
        x_text(panel, panel.x.least), x_text(panel, panel.x.most), power_text(panel.y.least),
        power_text(panel.y.most), panel.x_title.latex, panel.y_title.latex,
        std::ranges::any_of(legend, is_long) ? 2 : 3);
    for (std::size_t i = 0; i < panel.traces.size(); ++i)
      text += trace_plots(panel, panel.traces[i], fmt::format("curve {}", i + 1));
    for (std::size_t i = 0; i < legend.size() && p == 0; ++i) {
      text += fmt::format("\\addlegendimage{{curve {}}}\\addlegendentry{{{}}}\n", i + 1,
                          legend[i].label.latex);
    }
    text += "\\end{axis}\n";
  }
  return text + "\\end{tikzpicture}%\n";
}

}  // namespace overfit::report
