#include "io/report/plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "exact/quantity_arithmetic.hpp"
#include "io/write/layout.hpp"
#include "io/write/markup.hpp"
#include "io/write/number_text.hpp"

namespace overfit::report {
namespace {

constexpr double log_of_zero = -std::numeric_limits<double>::infinity();

double integer_log(const Integer& value) {
  long exponent = 0;
  const double mantissa = mpz_get_d_2exp(&exponent, value.get_mpz_t());
  return std::log10(mantissa) + static_cast<double>(exponent) * std::log10(2.0);
}

double rational_log(const Rational& value) {
  return value > 0 ? integer_log(value.get_num()) - integer_log(value.get_den()) : log_of_zero;
}

/// By way of its decimal, since an enclosure's exponent may be too large for any fraction.
double enclosure_log(const Enclosure& value) {
  const std::string decimal = to_decimal(value, 15);
  const std::size_t mark = decimal.find('e');
  const double exponent = mark == decimal.npos ? 0 : Integer(decimal.substr(mark + 1)).get_d();
  return rational_log(parse_rational(decimal.substr(0, mark))) + exponent;
}

Reading reading_by(const Quantity& quantity, double (*place)(const Rational&)) {
  if (quantity.kind() == Quantity::Kind::exact) {
    const double value = place(quantity.exact());
    return {value, value, value};
  }
  const std::optional<Rational> number = one_number(quantity);
  const double lower = place(quantity.lower());
  const bool is_thin = !number && quantity.upper() <= quantity.lower() * ratio(3, 2);
  return {number ? place(*number) : lower, lower, place(quantity.upper()), !number, is_thin};
}

/// The least of 1, 2 and 5 times a power of ten that is at least `rough`.
double round_step(double rough) {
  const double power = std::pow(10.0, std::floor(std::log10(rough)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= rough * (1 - 1e-9)) return factor * power;
  }
  return 10 * power;
}

std::vector<double> multiples_within(double step, double least, double most) {
  std::vector<double> values;
  const long last = std::lround(std::floor(most / step + 1e-9));
  for (long i = std::lround(std::ceil(least / step - 1e-9)); i <= last; ++i) {
    values.push_back(static_cast<double>(i) * step);
  }
  return values;
}

Axis axis_by_step(Axis axis, double step) {
  const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(step) - 1e-9)));
  for (const double value : multiples_within(step, axis.least, axis.most))
    axis.ticks.push_back(
        {value, {typeset(value == 0 ? "0" : fmt::format("{:.{}f}", value, decimals))}});
  return axis;
}

std::string power_label(long exponent) {
  if (exponent == 0 || exponent == 1) return exponent == 0 ? "$1$" : "$10$";
  return fmt::format("$10^{{{}{}}}$", exponent < 0 ? "−" : "", std::abs(exponent));
}

template <typename Predicate>
bool any_trace(const Plot& plot, Predicate holds) {
  return std::ranges::any_of(
      plot.panels, [&](const Panel& panel) { return std::ranges::any_of(panel.traces, holds); });
}

bool has_crosses(const Plot& plot) {
  return any_trace(plot, [](const Trace& trace) { return !trace.crosses.empty(); });
}

std::string interval_sentence(const Plot& plot) {
  Marks marks;
  for (std::size_t row = 0; row < plot.numbers.rows; ++row) {
    for (const auto& [heading, at] : plot.numbers.columns)
      marks.include(at(row), label_of(heading));
  }
  const auto has_intervals = [](const Trace& trace) {
    return !trace.whiskers.empty() || (trace.opacity < 1 && !trace.areas.empty());
  };
  const std::string confidence = marks.confidence();
  if (!any_trace(plot, has_intervals) || (confidence.empty() && !marks.has_enclosures())) return "";
  if (confidence.empty()) return "A band or a whisker certainly holds the truth.";
  return fmt::format("A band or a whisker is an interval with confidence {}{}.", confidence,
                     marks.has_enclosures() ? ", or a certain enclosure" : "");
}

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
void add_cut_line(std::vector<Line>& pieces, const Line& line, Point corner) {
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

Axis linear_axis(std::string title, double least, double most, int steps) {
  return axis_by_step({least, most, {}, std::move(title)}, round_step((most - least) / steps));
}

Axis whole_axis(std::string title, double least, double most, int steps) {
  return axis_by_step({least, most, {}, std::move(title)},
                      std::max(1.0, round_step((most - least) / steps)));
}

Axis log_axis(std::string title, double least, double most, int steps) {
  Axis axis{std::floor(least + 1e-9), most, {}, std::move(title)};
  axis.most = std::max(axis.most, axis.least + 1);
  const double decades = axis.most - axis.least;
  const double step = std::max(1.0, round_step(decades / steps));
  for (const double exponent : multiples_within(step, axis.least, axis.most)) {
    axis.ticks.push_back({exponent, {power_label(std::lround(exponent))}});
    if (decades > steps * 0.7) continue;
    for (int digit = 2; digit <= 9 && exponent + std::log10(digit) <= axis.most; ++digit)
      axis.ticks.push_back({exponent + std::log10(digit)});
  }
  return axis;
}

std::vector<LegendEntry> legend_of(const Plot& plot) {
  std::vector<LegendEntry> legend;
  for (const Panel& panel : plot.panels) {
    for (const Trace& trace : panel.traces) {
      if (trace.label.empty() || std::ranges::count(legend, trace.label, &LegendEntry::label) > 0)
        continue;
      const bool is_filled = trace.opacity == 1 && !trace.areas.empty();
      legend.push_back({trace.label, trace.pen,
                        is_filled ? LegendEntry::Sample::patch : LegendEntry::Sample::line});
    }
  }
  if (has_crosses(plot)) legend.push_back({"violated", cross_pen});
  return joined(legend, plot.more_legend);
}

std::string caption_of(const Plot& plot) {
  const bool bridges = any_trace(plot, [](const Trace& trace) { return trace.bridges_ranges; });
  return in_a_row(
      {plot.caption,
       has_crosses(plot) ? "A cross marks where a bound is on the wrong side of the truth." : "",
       interval_sentence(plot),
       bridges ? "Where only a narrow interval is known, the line runs through its middle." : ""});
}

Figure drawn(const Plot& plot, const std::vector<Note>& notes, const Spelling& spelling) {
  const std::string caption =
      in_a_row(joined({caption_of(plot)}, caption_sentences(notes, spelling)));
  const Document document{
      .sheet = plot.numbers, .passages = plot.tables, .notes = notes, .spelling = spelling};
  Figure figure{plot.name, as_unicode(caption), as_svg(plot, caption),
                written(document, Format::csv)};
  if (plot.tables.empty()) return figure;
  figure.pgfplots = as_pgfplots(plot, caption);
  figure.table = written(document, Format::latex);
  return figure;
}

Reading linear_reading(const Quantity& quantity) {
  return reading_by(quantity, [](const Rational& value) { return value.get_d(); });
}

Reading log_reading(const Quantity& quantity) {
  if (!quantity.has_value()) return {log_of_zero, log_of_zero, log_of_zero};
  if (quantity.kind() != Quantity::Kind::enclosure || ends_differ(quantity, 4))
    return reading_by(quantity, rational_log);
  const double value = enclosure_log(quantity.enclosure());
  return {value, value, value};
}

std::pair<double, double> heights_of(const std::vector<Trace>& traces) {
  std::vector<double> heights;
  for (const Trace& trace : traces) {
    for (const Point& mark : trace.marks) heights.push_back(mark.y);
    for (const auto& [from, to] : trace.whiskers) heights.insert(heights.end(), {from.y, to.y});
    for (const Line& line : joined(trace.lines, trace.areas)) {
      for (const Point& corner : line) heights.push_back(corner.y);
    }
  }
  std::erase_if(heights, [](double height) { return !std::isfinite(height); });
  if (heights.empty()) return {0, 0};
  return {std::ranges::min(heights), std::ranges::max(heights)};
}

void cut_to_frame(Panel& panel) {
  const Axis& x = panel.x;
  const Axis& y = panel.y;
  const auto nearest = [&](Point point) {
    return Point{std::clamp(point.x, x.least, x.most), std::clamp(point.y, y.least, y.most)};
  };
  const double least_gap = (x.most - x.least) / 30;
  for (Trace& trace : panel.traces) {
    for (Line& area : trace.areas) std::ranges::transform(area, area.begin(), nearest);
    for (const Line& line : std::exchange(trace.lines, {}))
      add_cut_line(trace.lines, line, {x.most, y.least});
    for (const auto& [from, to] : std::exchange(trace.whiskers, {})) {
      if (from.x <= x.most) trace.whiskers.emplace_back(nearest(from), nearest(to));
    }
    std::erase_if(trace.marks, [&](Point mark) { return mark.x > x.most || mark.y < y.least; });
    for (const Point& cross : std::exchange(trace.crosses, {})) {
      const bool is_apart = trace.crosses.empty() || cross.x >= trace.crosses.back().x + least_gap;
      if (cross.x <= x.most && is_apart) trace.crosses.push_back(nearest(cross));
    }
  }
}

}  // namespace overfit::report
