// A plot as a TikZ picture, which holds its own numbers and takes the paper's fonts. Its axes are
// linear, as the plot's are: TeX's own logarithms overflow on a small probability.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "io/report/plot.hpp"
#include "io/write/markup.hpp"

namespace overfit::report {
namespace {

constexpr double points_in_a_pixel = 0.75;

std::string tikz_colour(std::string_view colour) {
  const auto part = [&](std::size_t i) {
    return std::stoi(std::string(colour.substr(1 + 2 * i, 2)), nullptr, 16);
  };
  return fmt::format("color={{rgb,255:red,{};green,{};blue,{}}}", part(0), part(1), part(2));
}

std::string tikz_style(const Pen& pen) {
  static const std::map<Marker, const char*> marks{
      {Marker::none, "none"},         {Marker::circle, "*"},        {Marker::square, "square*"},
      {Marker::diamond, "diamond*"},  {Marker::wedge, "triangle*"}, {Marker::cross, "x"},
      {Marker::triangle, "triangle*"}};
  std::string style = tikz_colour(pen.colour);
  style += pen.width > 0 ? fmt::format(", line width={:.2g}pt", pen.width * points_in_a_pixel)
                         : ", only marks";
  for (std::size_t i = 0; i < pen.dashes.size() && pen.dashes[i] > 0; ++i) {
    style += fmt::format("{}{} {:.2g}pt", i == 0 ? ", dash pattern=" : " ",
                         i % 2 == 0 ? "on" : "off", pen.dashes[i] * points_in_a_pixel);
  }
  const bool is_small = pen.marker == Marker::circle || pen.marker == Marker::square;
  return style +
         fmt::format(", mark={}, mark size={}pt, mark options={{solid, line width={}pt{}{}}}",
                     marks.at(pen.marker), is_small ? 1.7 : 2.4,
                     pen.marker == Marker::cross ? 1 : 0.6, pen.is_hollow ? ", fill=white" : "",
                     pen.marker == Marker::wedge ? ", rotate=180" : "");
}

/// Leaves out a corner that is too close to the last one to be seen, since TeX's memory is small.
std::string plot_through(const Panel& panel, const Line& points, const std::string& style) {
  if (points.empty()) return "";
  const auto is_near = [](double one, double other, const Axis& axis) {
    return std::abs(one - other) < (axis.most - axis.least) / 500;
  };
  std::string text = fmt::format("\\addplot[{}, forget plot] coordinates {{", style);
  const Point* last = nullptr;
  long count = 0;
  for (const Point& point : points) {
    if (last != nullptr && is_near(point.x, last->x, panel.x) && is_near(point.y, last->y, panel.y))
      continue;
    last = &point;
    text += fmt::format("{}({:.6g},{:.6g})", count++ % 5 == 0 ? "\n  " : " ", point.x, point.y);
  }
  return text + "};\n";
}

std::string trace_plots(const Panel& panel, const Trace& trace, const std::string& style) {
  const std::string colour = tikz_colour(trace.pen.colour);
  std::string text;
  for (const Line& area : trace.areas) {
    text += plot_through(panel, area,
                         fmt::format("{}, fill, draw=none, opacity={}", colour, trace.opacity));
  }
  for (const Line& line : trace.lines) text += plot_through(panel, line, style + ", mark=none");
  for (const auto& [from, to] : trace.whiskers)
    text += plot_through(panel, {from, to}, colour + ", mark=-");
  if (trace.pen.marker != Marker::none)
    text += plot_through(panel, trace.marks, style + ", only marks");
  return text + plot_through(panel, trace.crosses, tikz_style(cross_pen));
}

/// `name` is x or y.
std::string axis_options(const Axis& axis, char name) {
  std::vector<double> major;
  std::vector<double> minor;
  std::vector<std::string> labels;
  for (const auto& [value, label] : axis.ticks) {
    (label.text.empty() ? minor : major).push_back(value);
    if (!label.text.empty()) labels.push_back("{" + as_latex(label.text) + "}");
  }
  return fmt::format(
      "  {0}min={1:.6g}, {0}max={2:.6g}, {0}label={{{3}}}, {0}label near ticks,\n"
      "  {0}tick={{{4:.6g}}}, {0}ticklabels={{{5}}},\n  minor {0}tick={{{6:.6g}}},\n",
      name, axis.least, axis.most, as_latex(axis.title), fmt::join(major, ","),
      fmt::join(labels, ","), fmt::join(minor, ","));
}

}  // namespace

std::string as_pgfplots(const Plot& plot, const std::string& caption) {
  // Each pen has a style, so that an author can change it in one place.
  std::vector<std::string> styles;
  const auto style_of = [&](const Pen& pen) {
    auto found = std::ranges::find(styles, tikz_style(pen));
    if (found == styles.end()) found = styles.insert(found, tikz_style(pen));
    return fmt::format("curve {}", found - styles.begin() + 1);
  };
  const std::vector<LegendEntry> legend = legend_of(plot);
  const auto is_long = [](const LegendEntry& entry) { return as_plain(entry.label).size() > 10; };
  std::string axes;
  for (std::size_t p = 0; p < plot.panels.size(); ++p) {
    const Panel& panel = plot.panels[p];
    axes += fmt::format(
        "\\begin{{axis}}[name=panel {}, {}scale only axis,\n"
        "  width=0.78\\linewidth, height={:.2f}\\linewidth, font=\\footnotesize, scaled "
        "ticks=false,\n{}{}"
        "  ymajorgrids, grid style={{black!10}}, legend columns={}, legend cell align=left,\n"
        "  legend style={{at={{(1,1.02)}}, anchor=south east, draw=none, column sep=2pt}}]\n",
        p + 1,
        p == 0 ? ""
               : fmt::format(
                     "at=(panel {}.below south west), anchor=above north west, yshift=-2mm, ", p),
        panel.height / plot.width, axis_options(panel.x, 'x'), axis_options(panel.y, 'y'),
        std::ranges::any_of(legend, is_long) ? 2 : 3);
    for (const Trace& trace : panel.traces) axes += trace_plots(panel, trace, style_of(trace.pen));
    for (std::size_t i = 0; i < legend.size() && p == 0; ++i) {
      axes += fmt::format("\\addlegendimage{{{}}}\\addlegendentry{{{}}}\n", style_of(legend[i].pen),
                          as_latex(legend[i].label));
    }
    axes += "\\end{axis}\n";
  }
  std::string text = fmt::format(
      "% Needs \\usepackage{{pgfplots}}. On a logarithmic scale the coordinates are logarithms.\n"
      "% \\caption{{{}}}\n\\begin{{tikzpicture}}\n",
      as_latex(caption));
  for (std::size_t i = 0; i < styles.size(); ++i)
    text += fmt::format("\\pgfplotsset{{curve {}/.style={{{}}}}}\n", i + 1, styles[i]);
  return text + axes + "\\end{tikzpicture}%\n";
}

}  // namespace overfit::report
