#include "io/report/axes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "analysis/quantities.hpp"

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

/// An estimate lies at a positive lower end only if the sample fell short of what is certain.
bool is_range(const Quantity& quantity, const Estimate& interval) {
  if (is_estimate(quantity)) return interval.value == interval.lower && interval.lower > 0;
  return 20 * (interval.upper - interval.lower) > abs(interval.value);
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

Scale scale_by_step(double least, double most, double step) {
  Scale scale{least, most};
  const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(step) - 1e-9)));
  for (const double value : multiples_within(step, least, most)) {
    const std::string text = value == 0 ? "0" : fmt::format("{:.{}f}", value, decimals);
    scale.ticks.push_back({value, formula(typeset(text))});
  }
  return scale;
}

Label power_label(long exponent) {
  if (exponent == 0 || exponent == 1) return formula(exponent == 0 ? "1" : "10");
  return formula(fmt::format("10^{{{}}}", typeset(std::to_string(exponent))));
}

constexpr double sample_gap = 6;
constexpr double entry_gap = 12;

double sample_width(const LegendEntry& entry) {
  return entry.sample == LegendEntry::Sample::line ? 28 : 12;
}

double entry_width(const LegendEntry& entry) {
  return sample_width(entry) + sample_gap + entry.label.width + entry_gap;
}

void draw_legend_entry(Svg& svg, const LegendEntry& entry, Point at) {
  const double end = at.x + sample_width(entry);
  const Point middle{(at.x + end) / 2, at.y};
  switch (entry.sample) {
    case LegendEntry::Sample::line:
      if (entry.pen.width > 0) svg.line({at, {end, at.y}}, entry.pen);
      svg.marker(middle, entry.pen);
      break;
    case LegendEntry::Sample::patch:
      svg.rectangle({at.x, at.y - 6, end, at.y + 6}, entry.pen.colour);
      break;
    case LegendEntry::Sample::disc:
      svg.disc(middle, 5, entry.pen.colour);
  }
  svg.text({end + sample_gap, at.y}, entry.label);
}

}  // namespace

Reading linear_reading(const Quantity& quantity) {
  const Estimate interval = interval_of(quantity);
  const bool range = is_range(quantity, interval);
  return {(range ? interval.lower : interval.value).get_d(), interval.lower.get_d(),
          interval.upper.get_d(), range};
}

Reading log_reading(const Quantity& quantity) {
  if (is_estimate(quantity) || is_wide(quantity)) {
    const Estimate interval = interval_of(quantity);
    const bool range = is_range(quantity, interval);
    return {rational_log(range ? interval.lower : interval.value), rational_log(interval.lower),
            rational_log(interval.upper), range};
  }
  const double value = quantity.kind() == Quantity::Kind::enclosure
                           ? enclosure_log(quantity.enclosure())
                           : rational_log(representative(quantity));
  return {value, value, value};
}

double Scale::widest_label() const {
  double widest = 0;
  for (const Tick& tick : ticks) widest = std::max(widest, tick.label.width);
  return widest;
}

Scale linear_scale(double least, double most, int steps) {
  return scale_by_step(least, most, round_step((most - least) / steps));
}

Scale whole_scale(double least, double most, int steps) {
  return scale_by_step(least, most, std::max(1.0, round_step((most - least) / steps)));
}

Scale log_scale(double least, double most, int steps) {
  Scale scale{std::floor(least + 1e-9), std::ceil(most - 1e-9)};
  scale.most = std::max(scale.most, scale.least + 1);
  const double decades = scale.most - scale.least;
  const double step = std::max(1.0, round_step(decades / steps));
  for (const double exponent : multiples_within(step, scale.least, scale.most)) {
    scale.ticks.push_back({exponent, power_label(std::lround(exponent))});
    if (decades > steps * 0.7 || exponent == scale.most) continue;
    for (int digit = 2; digit <= 9; ++digit) scale.ticks.push_back({exponent + std::log10(digit)});
  }
  return scale;
}

Axes::Axes(Svg& svg, const Box& outer, Scale x, Scale y, std::string_view x_title,
           std::string_view y_title)
    : x_(std::move(x)), y_(std::move(y)) {
  const double overhang = x_.widest_label() / 2 + 2;
  frame_ = {
      std::round(outer.left + std::max(overhang, (y_title.empty() ? 8 : 30) + y_.widest_label())),
      std::round(outer.top + 12), std::round(outer.right - std::max(8.0, overhang)),
      std::round(outer.bottom - (x_title.empty() ? 28 : 48))};
  const Pen rule{colour::black, 0.8};
  for (const Tick& tick : y_.ticks) {
    const Point on = at(x_.least, tick.value);
    const bool major = !tick.label.markup.empty();
    if (major) svg.line({on, {frame_.right, on.y}}, {colour::faint, 0.8});
    svg.line({{on.x - (major ? 4 : 2), on.y}, on}, rule);
    svg.text({on.x - 7, on.y}, tick.label, {Anchor::end});
  }
  for (const Tick& tick : x_.ticks) {
    const Point on = at(tick.value, y_.least);
    svg.line({on, {on.x, on.y + (tick.label.markup.empty() ? 2 : 4)}}, rule);
    svg.text({on.x, on.y + 17}, tick.label, {Anchor::middle});
  }
  svg.frame(frame_, rule);
  svg.text({(frame_.left + frame_.right) / 2, frame_.bottom + 36}, formula(x_title),
           {Anchor::middle});
  svg.text({outer.left + 11, (frame_.top + frame_.bottom) / 2}, formula(y_title),
           {.anchor = Anchor::middle, .upward = true});
}

Point Axes::at(double x, double y) const {
  const auto share = [](const Scale& scale, double value) {
    return std::clamp((value - scale.least) / (scale.most - scale.least), 0.0, 1.0);
  };
  return {frame_.left + share(x_, x) * frame_.width(),
          frame_.bottom - share(y_, y) * frame_.height()};
}

double draw_legend(Svg& svg, const std::vector<LegendEntry>& entries, double width, double top) {
  constexpr double line_height = 20;
  for (std::size_t first = 0; first < entries.size(); top += line_height) {
    std::size_t end = first + 1;
    double used = entry_width(entries[first]);
    while (end < entries.size() && used + entry_width(entries[end]) <= width) {
      used += entry_width(entries[end++]);
    }
    for (double x = (width - used + entry_gap) / 2; first < end; ++first) {
      draw_legend_entry(svg, entries[first], {x, top + line_height / 2});
      x += entry_width(entries[first]);
    }
  }
  return top;
}

}  // namespace overfit::report
