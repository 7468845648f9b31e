#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/parallel.hpp"
#include "io/report/bars.hpp"
#include "io/report/figures.hpp"
#include "io/write/number_text.hpp"
#include "overfit/exact/error.hpp"
#include "overfit/exact/hypergeometric.hpp"

namespace overfit::report {
namespace {

constexpr double tail_figure_width = 420;
constexpr double tail_figure_height = 300;

struct TrainErrors {
  long least = 0;
  long most = 0;
};

/// The narrowest range of s with at most `tail` on either side. Each end is found by walking from
/// the guess, which bears only on the time.
TrainErrors central_range(Split split, long errors, const Rational& tail, TrainErrors guess,
                          const RunControl& run) {
  const auto first_not = [&](long s, auto holds) {
    for (; !holds(s - 1); --s) check_stop(run);
    for (; holds(s); ++s) check_stop(run);
    return s;
  };
  return {first_not(guess.least,
                    [&](long s) { return hypergeometric_lower_tail(split, errors, s) <= tail; }),
          first_not(guess.most,
                    [&](long s) { return hypergeometric_upper_tail(split, errors, s) > tail; })};
}

long mean_rounded_down(Split split, long errors) {
  return errors * split.train() / split.objects();
}

std::string event_formula(const TailFigureOptions& options) {
  const auto& from = options.marked_from;
  const auto& to = options.marked_to;
  const auto number = [](long value) { return typeset(std::to_string(value)); };
  if (from == to) return "$s$ = " + number(*to);
  if (from && to) return fmt::format("{} ≤ $s$ ≤ {}", number(*from), number(*to));
  return from ? "$s$ ≥ " + number(*from) : "$s$ ≤ " + number(*to);
}

Figure mass_figure(Split split, long errors, const TailFigureOptions& options) {
  TrainErrors shown{std::max(0L, errors - split.control()), std::min(errors, split.train())};
  if (shown.most - shown.least > 60) {
    const long mean = mean_rounded_down(split, errors);
    shown = central_range(split, errors, Rational(1, 1'000'000), {mean, mean}, options.run);
  }
  const bool has_event = options.marked_from || options.marked_to;
  std::vector<Column> columns;
  Table table{.headings = {{"s"}, {"probability"}, {"marked"}}};
  for (long s = shown.least; s <= shown.most; ++s) {
    check_stop(options.run);
    const Quantity mass = hypergeometric_mass(split, errors, s);
    const bool marked =
        has_event && s >= options.marked_from.value_or(s) && s <= options.marked_to.value_or(s);
    columns.push_back({s, linear_reading(mass), marked ? colour::vermilion : colour::sky});
    table.rows.push_back({s, mass, marked ? 1L : 0L});
  }

  Svg svg;
  std::vector<LegendEntry> legend{
      {formula(fmt::format("$m$ = {}", errors)), {colour::sky}, LegendEntry::Sample::patch}};
  if (has_event) {
    const bool seen = std::ranges::count(columns, colour::vermilion, &Column::colour) > 0;
    legend.push_back({formula(event_formula(options) + (seen ? "" : " (off the scale)")),
                      {colour::vermilion},
                      LegendEntry::Sample::patch});
  }
  const double top = draw_legend(svg, legend, tail_figure_width, 6);
  const Axes axes(
      svg, {0, top - 6, tail_figure_width, tail_figure_height},
      whole_scale(static_cast<double>(shown.least) - 0.8, static_cast<double>(shown.most) + 0.8, 7),
      linear_scale(0, top_of(columns), 7), "training errors $s$", "P[$s$]");
  draw_columns(svg, axes, columns);
  return {"mass",
          fmt::format("The hypergeometric law of the training errors s of one classifier, at L = "
                      "{}, l = {} and m = {}.",
                      split.objects(), split.train(), errors),
          svg.finish(tail_figure_width, tail_figure_height, "The hypergeometric mass"),
          csv_of(table)};
}

Figure band_figure(Split split, long errors, const TailFigureOptions& options) {
  const long steps = std::min(split.objects(), 200L);
  std::set<long> layers{errors};
  for (long i = 0; i <= steps; ++i) layers.insert(i * split.objects() / steps);

  Svg svg;
  const std::string coverage = exact_text(options.coverage);
  const Pen mean{colour::blue, 1.2, "5 3"};
  const Pen section{colour::vermilion, 2.4};
  const double top = draw_legend(
      svg,
      {{name_label("probability ≥ " + coverage, 200), {colour::sky}, LegendEntry::Sample::patch},
       {formula("mean"), mean},
       {formula(fmt::format("$m$ = {}", errors)), section}},
      tail_figure_width, 6);
  const auto objects = static_cast<double>(split.objects());
  const auto train = static_cast<double>(split.train());
  const Axes axes(svg, {0, top - 6, tail_figure_width, tail_figure_height},
                  whole_scale(-0.5, objects + 0.5, 5), whole_scale(-0.5, train + 0.5, 5),
                  "errors $m$ on all objects", "training errors $s$");

  const Rational tail = (1 - options.coverage) / 2;
  Table table{.headings = {{"errors"}, {"least"}, {"most"}, {"mean"}}};
  std::vector<Point> lower;
  std::vector<Point> upper;
  std::vector<Point> cut;
  TrainErrors range;
  long centre = 0;
  for (const long m : layers) {
    report_progress(options.run, "band of concentration", static_cast<double>(m) / objects);
    const long rise = mean_rounded_down(split, m) - centre;
    centre += rise;
    range = central_range(split, m, tail, {range.least + rise, range.most + rise}, options.run);
    table.rows.push_back(
        {m, range.least, range.most, Quantity(ratio(m * split.train(), split.objects()))});
    // Each (m, s) is a unit square.
    const auto x = static_cast<double>(m);
    const double bottom = static_cast<double>(range.least) - 0.5;
    const double roof = static_cast<double>(range.most) + 0.5;
    lower.insert(lower.end(), {axes.at(x - 0.5, bottom), axes.at(x + 0.5, bottom)});
    upper.insert(upper.end(), {axes.at(x - 0.5, roof), axes.at(x + 0.5, roof)});
    if (m == errors) cut = {axes.at(x, bottom), axes.at(x, roof)};
  }
  lower.insert(lower.end(), upper.rbegin(), upper.rend());
  svg.area(lower, colour::sky);
  svg.line({axes.at(0, 0), axes.at(objects, train)}, mean);
  svg.line(cut, section);
  return {"band",
          fmt::format("Where the training errors s concentrate, at L = {} and l = {}. At each m "
                      "the band holds s with probability at least {}, and leaves at most {} on "
                      "either side.",
                      split.objects(), split.train(), coverage, exact_text(tail)),
          svg.finish(tail_figure_width, tail_figure_height, "The band of concentration"),
          csv_of(table)};
}

}  // namespace
}  // namespace overfit::report

namespace overfit {

std::vector<Figure> tail_figures(Split split, long errors, const TailFigureOptions& options) {
  TailFigureOptions checked = options;
  checked.coverage = ratio(options.coverage.get_num(), options.coverage.get_den());
  if (sgn(checked.coverage) <= 0 || checked.coverage >= 1) {
    throw InputError(Note("coverage_range",
                          "a coverage of {coverage} is not strictly between 0 and 1",
                          {{"coverage", exact_text(checked.coverage)}}));
  }
  if (errors < 0 || errors > split.objects()) {
    throw InputError(Note("errors_range", "{errors} errors: must be from 0 to {most}",
                          {{"errors", errors}, {"most", split.objects()}}));
  }
  if (split.objects() > TailFigureOptions::max_objects) {
    throw LimitError(
        Note("object_limit", "{objects} objects are past the limit of {limit} for a figure",
             {{"objects", split.objects()}, {"limit", TailFigureOptions::max_objects}}));
  }
  return {report::mass_figure(split, errors, checked), report::band_figure(split, errors, checked)};
}

}  // namespace overfit
