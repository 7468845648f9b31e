// A plot as SVG, in pixels and with y downwards. It uses no ids and no style sheet, so that any
// number of drawings can share a page, and any viewer or converter shows them alike.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "io/report/plot.hpp"
#include "io/write/markup.hpp"

namespace overfit::report {
namespace {

/// Adding 0 turns -0 into 0.
double in_tenths(double pixels) { return std::round(pixels * 10) / 10 + 0.0; }

/// Leaves out a point that is too close to the one before it to be seen.
std::string path_through(const Line& points) {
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

std::string tooltip_element(const std::string& markup) {
  return markup.empty() ? "" : fmt::format("<title>{}</title>", escape_xml(as_unicode(markup)));
}

std::string text_content(const Label& label) {
  std::string content = tooltip_element(label.tooltip);
  int shift = 0;
  for (const Stretch& stretch : stretches_of(label.text)) {
    // Not every viewer knows baseline-shift, so each stretch moves from where the last one stood.
    const int wanted = stretch.level > 0 ? -5 : -3 * stretch.level;
    std::string style;
    if (wanted != shift) style += fmt::format(" dy=\"{}\"", wanted - shift);
    if (stretch.level != 0) style += " font-size=\"9\"";
    if (stretch.is_italic) style += " font-style=\"italic\"";
    shift = wanted;
    const std::string escaped = escape_xml(stretch.text);
    content += style.empty() ? escaped : fmt::format("<tspan{}>{}</tspan>", style, escaped);
  }
  return content;
}

double widest_label(const std::vector<Tick>& ticks) {
  double widest = 0;
  for (const Tick& tick : ticks) widest = std::max(widest, width_in_pixels(tick.label.text));
  return widest;
}

/// Where a panel's axes lie.
struct Frame {
  const Panel& panel;
  double left;
  double top;
  double right;
  double bottom;

  /// The pixel of a point, or the nearest one in the frame.
  Point operator()(Point point) const {
    const auto share = [](const Axis& axis, double value) {
      return std::clamp((value - axis.least) / (axis.most - axis.least), 0.0, 1.0);
    };
    return {std::lerp(left, right, share(panel.x, point.x)),
            std::lerp(bottom, top, share(panel.y, point.y))};
  }

  std::vector<Line> operator()(std::vector<Line> lines) const {
    for (Line& line : lines) std::ranges::transform(line, line.begin(), *this);
    return lines;
  }
};

class Canvas {
 public:
  [[nodiscard]] const std::string& elements() const { return elements_; }

  /// Sets the entries in centred lines from `top` down, and returns where they end.
  double legend(const std::vector<LegendEntry>& entries, double width, double top) {
    constexpr double line_height = 20;
    for (std::size_t first = 0; first < entries.size(); top += line_height) {
      std::size_t end = first + 1;
      double used = entry_width(entries[first]);
      while (end < entries.size() && used + entry_width(entries[end]) <= width)
        used += entry_width(entries[end++]);
      for (double x = (width - used + entry_gap) / 2; first < end; ++first) {
        legend_entry(entries[first], {x, top + line_height / 2});
        x += entry_width(entries[first]);
      }
    }
    return top;
  }

  void panel(const Frame& frame) {
    const Panel& panel = frame.panel;
    scales(frame);
    for (const Trace& drawn : panel.traces) trace(drawn, frame);
    if (panel.has_frame) {
      Line outline = rectangle({frame.left, frame.top}, {frame.right, frame.bottom});
      outline.push_back(outline.front());
      lines({outline}, rule);
    }
    for (const Disc& vertex : panel.discs) {
      const Point at = frame(vertex.at);
      disc(at, vertex.radius, vertex.fill, vertex.tooltip);
      if (vertex.label.text.empty()) continue;
      // On a white patch, so that no edge strikes it through.
      const double x = at.x + vertex.radius + 5;
      areas({rectangle({x - 1, at.y - 7}, {x + width_in_pixels(vertex.label.text), at.y + 7})},
            colour::white);
      text({x, at.y}, vertex.label);
    }
    // They come from the top down, and each keeps clear of the one before.
    double y = -font_size;
    for (const Tick& tick : panel.right_labels) {
      y = std::max(y + font_size + 3, frame({0, tick.value}).y);
      text({frame.right + 8, y}, tick.label);
    }
    text({frame.right, frame.top - 12}, {panel.title}, "end");
    text({(frame.left + frame.right) / 2, frame.bottom + 36}, {panel.x.title}, "middle");
  }

  /// `at` is halfway up the letters.
  void text(Point at, const Label& label, std::string_view anchor = "start", bool upward = false) {
    if (label.text.empty()) return;
    constexpr double to_baseline = 0.35 * font_size;
    const std::string place =
        upward ? fmt::format(R"*(transform="translate({} {}) rotate(-90)")*",
                             in_tenths(at.x + to_baseline), in_tenths(at.y))
               : fmt::format(R"(x="{}" y="{}")", in_tenths(at.x), in_tenths(at.y + to_baseline));
    elements_ +=
        fmt::format("<text {} text-anchor=\"{}\">{}</text>\n", place, anchor, text_content(label));
  }

 private:
  static constexpr Pen rule{colour::black, 0.8};
  static constexpr double sample_gap = 6;
  static constexpr double entry_gap = 12;

  static double sample_width(const LegendEntry& entry) {
    if (entry.sample == LegendEntry::Sample::none) return -sample_gap;
    return entry.sample == LegendEntry::Sample::line ? 28 : 12;
  }

  static double entry_width(const LegendEntry& entry) {
    return sample_width(entry) + sample_gap + width_in_pixels(entry.label) + entry_gap;
  }

  void legend_entry(const LegendEntry& entry, Point at) {
    const double end = at.x + sample_width(entry);
    const Point middle{(at.x + end) / 2, at.y};
    if (entry.sample == LegendEntry::Sample::line) {
      lines({{at, {end, at.y}}}, entry.pen);
      marker(middle, entry.pen);
    } else if (entry.sample == LegendEntry::Sample::patch) {
      areas({rectangle({at.x, at.y - 6}, {end, at.y + 6})}, entry.pen.colour);
    } else if (entry.sample == LegendEntry::Sample::disc) {
      disc(middle, 5, entry.pen.colour, "");
    }
    text({end + sample_gap, at.y}, {entry.label});
  }

  void scales(const Frame& frame) {
    std::vector<Line> grid;
    std::vector<Line> ticks;
    for (const Tick& tick : frame.panel.y.ticks) {
      const double y = frame({0, tick.value}).y;
      const bool is_major = !tick.label.text.empty();
      if (is_major) grid.push_back({{frame.left, y}, {frame.right, y}});
      ticks.push_back({{frame.left - (is_major ? 4 : 2), y}, {frame.left, y}});
      text({frame.left - 7, y}, tick.label, "end");
    }
    for (const Tick& tick : frame.panel.x.ticks) {
      const double x = frame({tick.value, 0}).x;
      ticks.push_back({{x, frame.bottom}, {x, frame.bottom + (tick.label.text.empty() ? 2 : 4)}});
      text({x, frame.bottom + 17}, tick.label, "middle");
    }
    if (frame.panel.has_grid) lines(grid, {colour::faint, 0.8});
    if (frame.panel.has_frame) lines(ticks, rule);
  }

  void trace(const Trace& drawn, const Frame& frame) {
    areas(frame(drawn.areas), drawn.pen.colour, drawn.opacity);
    lines(frame(drawn.lines), drawn.pen);
    for (const auto& [from, to] : drawn.whiskers) whisker(frame(from), frame(to), drawn.pen.colour);
    for (const Point& mark : drawn.marks) marker(frame(mark), drawn.pen);
    for (const Point& cross : drawn.crosses) marker(frame(cross), cross_pen);
  }

  void lines(const std::vector<Line>& all, const Pen& pen) {
    std::string path;
    for (const Line& line : all) path += line.size() < 2 ? "" : path_through(line);
    if (path.empty() || pen.width == 0) return;
    elements_ += fmt::format(R"(<path d="{}" fill="none" stroke="{}" stroke-width="{:.3g}")", path,
                             pen.colour, pen.width);
    if (pen.dashes.front() > 0) {
      elements_ +=
          fmt::format(R"( stroke-dasharray="{}")",
                      fmt::join(pen.dashes.begin(), std::ranges::find(pen.dashes, 0), " "));
    }
    elements_ += "/>\n";
  }

  void areas(const std::vector<Line>& all, std::string_view fill, double opacity = 1) {
    std::string path;
    for (const Line& outline : all) path += outline.empty() ? "" : path_through(outline) + 'Z';
    if (path.empty()) return;
    elements_ += fmt::format(R"(<path d="{}" fill="{}")", path, fill);
    if (opacity != 1) elements_ += fmt::format(R"( fill-opacity="{}")", opacity);
    // Without this, areas that touch would show a seam.
    if (opacity == 1 && all.size() > 1) elements_ += R"( shape-rendering="crispEdges")";
    elements_ += "/>\n";
  }

  void disc(Point centre, double radius, std::string_view fill, const std::string& tooltip,
            std::string_view edge = "#222") {
    elements_ += fmt::format(
        "<circle cx=\"{}\" cy=\"{}\" r=\"{}\" fill=\"{}\" stroke=\"{}\" "
        "stroke-width=\".8\">{}</circle>\n",
        in_tenths(centre.x), in_tenths(centre.y), in_tenths(radius), fill, edge,
        tooltip_element(tooltip));
  }

  void marker(Point centre, const Pen& pen) {
    shape(centre, pen.marker, 1, pen.colour);
    if (pen.is_hollow) shape(centre, pen.marker, 0.6, colour::white);
  }

  void shape(Point centre, Marker kind, double size, std::string_view fill) {
    static const std::map<Marker, std::vector<Line>> outlines{
        {Marker::square, {rectangle({-2.8, -2.8}, {2.8, 2.8})}},
        {Marker::diamond, {{{0, -3.8}, {3.4, 0}, {0, 3.8}, {-3.4, 0}}}},
        {Marker::triangle, {{{0, -4.2}, {3.8, 2.6}, {-3.8, 2.6}}}},
        {Marker::wedge, {{{0, 4.2}, {3.8, -2.6}, {-3.8, -2.6}}}},
        {Marker::cross, {{{-3.5, -3.5}, {3.5, 3.5}}, {{-3.5, 3.5}, {3.5, -3.5}}}}};
    if (kind == Marker::none) return;
    if (kind == Marker::circle) return disc(centre, 3.5 * size, fill, "", "none");
    std::vector<Line> placed = outlines.at(kind);
    for (Line& line : placed) {
      for (Point& corner : line) corner = {centre.x + size * corner.x, centre.y + size * corner.y};
    }
    if (kind == Marker::cross) return lines(placed, {fill, 1.5});
    areas(placed, fill);
  }

  void whisker(Point from, Point to, std::string_view stroke) {
    if (std::abs(from.x - to.x) + std::abs(from.y - to.y) < 0.5) return;
    const Point arm = from.x == to.x ? Point{3, 0} : Point{0, 3};
    const auto across = [&](Point end) {
      return Line{{end.x - arm.x, end.y - arm.y}, {end.x + arm.x, end.y + arm.y}};
    };
    lines({{from, to}, across(from), across(to)}, {stroke});
  }

  std::string elements_;
};

}  // namespace

std::string as_svg(const Plot& plot, const std::string& caption) {
  // Frames that stand one above another have the same edges.
  const std::size_t across = plot.panels_across;
  std::vector<double> left(across);
  std::vector<double> right(across, 8);
  for (std::size_t i = 0; i < plot.panels.size(); ++i) {
    const Panel& panel = plot.panels[i];
    const double overhang = widest_label(panel.x.ticks) / 2 + 2;
    const double labels = widest_label(panel.y.ticks) + (panel.y.title.empty() ? 10 : 30);
    left[i % across] = std::max({left[i % across], overhang, labels});
    right[i % across] =
        std::max({right[i % across], overhang, widest_label(panel.right_labels) + 10});
  }
  Canvas canvas;
  const double room = plot.width / static_cast<double>(across);
  double top = 0;
  double end = canvas.legend(legend_of(plot), plot.width, 4);
  for (std::size_t i = 0; i < plot.panels.size(); ++i) {
    const Panel& panel = plot.panels[i];
    if (i % across == 0) top = end + (panel.title.empty() ? 8 : 22);
    const double start = room * static_cast<double>(i % across);
    const Frame frame{panel, std::round(start + left[i % across]), top,
                      std::round(start + room - right[i % across]), top + panel.height};
    canvas.panel(frame);
    canvas.text({start + 11, top + panel.height / 2}, {panel.y.title}, "middle", true);
    const double below = panel.x.ticks.empty() ? 8 : 28;
    end = std::max(end, frame.bottom + (panel.x.title.empty() ? below : 48));
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(role="img" font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" font-size="{2}" )"
      R"(stroke-linejoin="round">)"
      "\n{3}\n<desc>{4}</desc>\n<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n{5}</svg>\n",
      plot.width, std::ceil(end), font_size, tooltip_element(plot.title),
      escape_xml(as_unicode(caption)), canvas.elements());
}

}  // namespace overfit::report
