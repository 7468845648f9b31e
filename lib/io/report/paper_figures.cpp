// The figures for a paper: the truth with its bounds, and a series. Each is as wide as a column,
// and legible in grey.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "io/report/curves.hpp"
#include "io/report/figures.hpp"
#include "io/write/analysis.hpp"
#include "io/write/describe.hpp"
#include "io/write/layout.hpp"
#include "io/write/markup.hpp"
#include "io/write/number_text.hpp"
#include "io/write/summary.hpp"
#include "overfit/analysis/series.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::report {
namespace {

/// No two have the same dashes or the same marker.
constexpr std::array<Pen, 8> paper_pens{{
    {colour::blue, 1.3, {6, 2.5}, Marker::square},
    {colour::vermilion, 1.1, {}, Marker::triangle},
    {colour::green, 1.5, {2.5, 2}, Marker::circle, true},
    {colour::purple, 1.3, {7, 2, 1.5, 2}, Marker::diamond},
    {colour::orange, 1.3, {4, 4}, Marker::wedge, true},
    {colour::sky, 1.3, {11, 2.5}, Marker::square, true},
    {colour::grey, 1.1, {6, 2, 1.5, 2, 1.5, 2}, Marker::diamond, true},
    {colour::black, 0.9, {1.5, 4}, Marker::wedge},
}};

/// In the order of drawing: the uniform functional is the widest line, and must not hide R.
constexpr std::array<std::pair<const char*, Pen>, 3> paper_rungs{
    {{"uniform", {"#b4b4b4", 3.2, {}, Marker::circle}},
     {"overfitting", {colour::black, 2.2, {}, Marker::circle}},
     {"union", {colour::grey, 1, {1, 2}, Marker::diamond}}}};

constexpr const char* joining_sentence =
    " The lines only join the points, and a value that is not positive is left out.";

/// Puts a few marks on each line that has a marker, at places where no other line has one.
void stagger_marks(Panel& panel) {
  constexpr int marks = 4;
  const auto is_marked = [](const Trace& trace) {
    return trace.pen.width > 0 && trace.pen.marker != Marker::none;
  };
  const auto marked = static_cast<double>(std::ranges::count_if(panel.traces, is_marked));
  double place = 0.5;
  for (Trace& trace : panel.traces) {
    if (!is_marked(trace)) continue;
    trace.marks.clear();
    for (int mark = 0; mark < marks; ++mark) {
      const double x = std::lerp(panel.x.least, panel.x.most, (mark + place / marked) / marks);
      for (const Line& line : trace.lines) {
        // The line is made of steps, so it is level between two corners that differ in x.
        const auto next = std::ranges::upper_bound(line, x, {}, &Point::x);
        if (next != line.begin() && next != line.end()) trace.marks.push_back({x, next->y});
      }
    }
    ++place;
  }
}

/// As many as common axes can tell apart, in their order. A user's own are the last to go.
std::vector<std::size_t> bounds_to_draw(const std::vector<CombinatorialBound>& bounds) {
  std::vector<std::size_t> shown(bounds.size());
  std::iota(shown.begin(), shown.end(), 0);
  std::ranges::stable_sort(shown, {}, [&](std::size_t b) {
    return std::pair(!bounds[b].skipped.empty(), !bounds[b].is_from_user);
  });
  shown.resize(std::min(shown.size(), paper_pens.size()));
  std::ranges::sort(shown);
  return shown;
}

std::string part_shown(std::size_t shown, std::size_t all, const char* what) {
  return shown < all ? fmt::format(" It shows {} of the {} {}.", shown, all, what) : "";
}

/// Its name, and its claim unless that is to lie above R.
std::string bound_label(const BoundDescription& bound) {
  return claim_of(bound) == "above R" ? named(bound.name) : claim_as_formula(bound);
}

/// A point of an analysis, and where it stands on the level axis.
struct Station {
  double x;
  const Analysis* analysis;
  std::size_t point;
};

template <typename ValueAt>
Trace trace_along(const std::vector<Station>& stations, const std::string& label, Pen pen,
                  ValueAt value_at, Reading (*reading)(const Quantity&) = log_reading) {
  std::vector<Quantity> values;
  std::vector<std::pair<double, Reading>> points;
  for (const Station& station : stations) {
    const Quantity& value = values.emplace_back(value_at(*station.analysis, station.point));
    points.emplace_back(station.x, value.has_value() ? reading(value) : log_reading(value));
  }
  if (std::ssize(stations) > few_points) pen.marker = Marker::none;
  return joined_points(label.empty() ? "" : with_kind(label, values), pen, points);
}

/// These rungs and these bounds at the stations, on a scale that just holds them.
Panel panel_along(const std::vector<Station>& stations, const Axis& x, const std::string& y_title,
                  const std::vector<std::string>& rungs, const std::vector<std::size_t>& bounds) {
  Panel panel{.x = x, .height = 170};
  for (const auto& [key, pen] : paper_rungs) {
    const CurveValue& rung = curve_value(key);
    const auto value_at = [&](const Analysis& analysis, std::size_t i) {
      return analysis.curve[i].*rung.member;
    };
    const auto is_known = [&](const Station& at) {
      return value_at(*at.analysis, at.point).has_value();
    };
    if (std::ranges::count(rungs, key) > 0 && std::ranges::any_of(stations, is_known))
      panel.traces.push_back(trace_along(stations, label_of(rung.heading), pen, value_at));
  }
  for (std::size_t place = 0; place < bounds.size(); ++place) {
    const std::size_t b = bounds[place];
    Trace& trace = panel.traces.emplace_back(trace_along(
        stations, bound_label(stations.front().analysis->bounds[b].description), paper_pens[place],
        [b](const Analysis& analysis, std::size_t i) { return analysis.bounds[b].at(i); }));
    for (const auto& [at, analysis, point] : stations) {
      if (analysis->bounds[b].is_violated(point))
        trace.crosses.push_back({at, log_reading(analysis->bounds[b].at(point)).value});
    }
  }
  const auto [least, most] = heights_of(panel.traces);
  panel.y = log_axis(y_title, least - 0.02, most + 0.02, 6);
  cut_to_frame(panel);
  return panel;
}

/// The rungs and the bounds with all their steps.
Panel panel_of_steps(const Analysis& analysis, const Curves& curves,
                     const std::vector<std::string>& rungs,
                     const std::vector<std::size_t>& bounds) {
  std::vector<const Curve*> shown = curves.rungs_named(rungs);
  for (const std::size_t b : bounds) shown.push_back(&curves.bounds[b]);
  const Window window = window_on(analysis, curves, shown, -4);
  Panel panel{linear_axis(eps_title, window.left, window.right, 6),
              log_axis("P[$δ ≥ ε$]", window.bottom, window.top, 7), 170};
  for (const auto& [key, pen] : paper_rungs) {
    if (std::ranges::count(shown, curves.rung(key)) == 0) continue;
    Trace& trace = panel.traces.emplace_back(trace_of(curves, *curves.rung(key), pen));
    if (trace.pen.width > 0) trace.pen.marker = Marker::none;
  }
  for (std::size_t place = 0; place < bounds.size(); ++place) {
    const Curve& curve = curves.bounds[bounds[place]];
    Trace& trace = panel.traces.emplace_back(trace_of(curves, curve, paper_pens[place]));
    trace.label = with_kind(bound_label(analysis.bounds[bounds[place]].description), curve.values);
    trace.pen.marker = paper_pens[place].marker;
  }
  stagger_marks(panel);
  cut_to_frame(panel);
  return panel;
}

/// Each bound over the value that it bounds. The scale is linear if the ratios are all small, since
/// a gain of a few per cent is what it is there to show.
Panel ratio_panel(const std::vector<Station>& stations, const Axis& x,
                  const std::vector<std::size_t>& bounds) {
  constexpr double most_on_a_linear_scale = 8;
  const auto traces_by = [&](Reading (*reading)(const Quantity&), double one) {
    std::vector<Trace> traces{{.pen = {colour::black, 1.2},
                               .lines = {{{x.least, one}, {x.most, one}}},
                               .marks = {{x.least, one}}}};
    for (std::size_t place = 0; place < bounds.size(); ++place) {
      const auto ratio_at = [b = bounds[place]](const Analysis& analysis, std::size_t i) {
        const Quantity value = ratio_to_truth(analysis, analysis.bounds[b], i);
        return value.has_value() && value.upper() > 0 ? value : Quantity();
      };
      traces.push_back(trace_along(stations, "", paper_pens[place], ratio_at, reading));
    }
    return traces;
  };
  const char* const title = "bound / truth";
  Panel panel{.x = x, .height = 110, .traces = traces_by(log_reading, 0)};
  const auto [least, most] = heights_of(panel.traces);
  panel.y = log_axis(title, least - 0.02, most + 0.02, 5);
  if (most <= std::log10(most_on_a_linear_scale)) {
    panel.traces = traces_by(linear_reading, 1);
    const auto [low, high] = heights_of(panel.traces);
    const double margin = std::max(0.08 * (high - low), 0.005);
    panel.y = linear_axis(title, low - margin, high + margin, 5);
  }
  cut_to_frame(panel);
  return panel;
}

/// Every eps that was asked for, if they are few. Otherwise about a dozen, and the worst
/// violations.
std::vector<std::size_t> points_for_a_paper(const Analysis& analysis,
                                            const std::vector<std::size_t>& bounds) {
  constexpr std::size_t few = 25;
  const std::vector<CurvePoint>& curve = analysis.curve;
  std::set<std::size_t> points;
  if (!analysis.options.eps.empty() && curve.size() <= few) {
    for (std::size_t i = 0; i < curve.size(); ++i) points.insert(i);
    return {points.begin(), points.end()};
  }
  const auto probability = [&](std::size_t i) {
    return typical(curve[i].overfitting.has_value() ? curve[i].overfitting : curve[i].union_bound);
  };
  // The rows end where the figure does.
  for (const std::size_t i : rows_for_a_screen(curve.size(), probability, {1, 10'000}))
    points.insert(i);
  for (const std::size_t b : bounds) {
    if (!analysis.bounds[b].violated.empty())
      points.insert(worst_violation(analysis.bounds[b], curve));
  }
  return {points.begin(), points.end()};
}

Display paper_table(const Analysis& analysis, const std::vector<std::string>& rungs,
                    const std::vector<std::size_t>& bounds) {
  Listing listing = curve_listing(analysis).shown_in(in::latex);
  std::erase_if(listing.columns, [&](const Listing::Column& column) {
    return column.heading.key != "eps" && std::ranges::count(rungs, column.heading.key) == 0;
  });
  for (const std::size_t b : bounds) {
    const CombinatorialBound& bound = analysis.bounds[b];
    const std::string& name = bound.description.name;
    listing.columns.push_back({{name}, [&](std::size_t i) { return bound_datum(bound, i); }});
    listing.columns.push_back({{"ratio", named(name) + "/" + truth_label(bound.description)},
                               [&](std::size_t i) { return ratio_to_truth(analysis, bound, i); }});
  }
  return {
      .listing = listing.at_rows(points_for_a_paper(analysis, bounds)),
      .caption = fmt::format("The probability of overfitting, its bounds and their ratios to the "
                             "truth for {}, rounded to four digits. {}",
                             setting_in_words(analysis), method_sentence(analysis))};
}

/// An axis that holds the stations, which ascend.
std::pair<double, double> span_of(const std::vector<Station>& stations, double least_margin) {
  const double width = stations.back().x - stations.front().x;
  const double margin = width == 0 ? least_margin : width / 25;
  return {stations.front().x - margin, stations.back().x + margin};
}

// A series.

using AnalysesByValue = std::map<long, const Analysis*>;

/// The title of its axis, and a pattern for one of its values.
std::pair<std::string, std::string> words_for(const std::string& vary) {
  if (vary == "train") return {"objects in training, $ℓ$", "$ℓ = {}$"};
  if (vary == "objects") return {"objects, $L$", "$L = {}$"};
  if (vary == "best") return {"best columns kept", "best {}"};
  return {"most errors of a column", "$m ≤ {}$"};
}

Panel panel_at_eps(const std::string& vary, const AnalysesByValue& analyses, std::size_t point) {
  const auto& [least, first] = *analyses.begin();
  const bool is_logarithmic = least > 0 && analyses.rbegin()->first / least >= 50;
  std::vector<Station> stations;
  for (const auto& [value, analysis] : analyses) {
    const auto x = static_cast<double>(value);
    stations.push_back({is_logarithmic ? std::log10(x) : x, analysis, point});
  }
  const auto [left, right] = span_of(stations, 1);
  Axis x = whole_axis(words_for(vary).first, left, right, 6);
  if (is_logarithmic) {
    x.ticks = log_axis("", stations.front().x, stations.back().x, 7).ticks;
    std::erase_if(x.ticks,
                  [&](const Tick& tick) { return tick.value < x.least || tick.value > x.most; });
  }
  return panel_along(stations, x, fmt::format("P[$δ ≥ ${}]", unrounded(first->curve[point].eps)),
                     {"overfitting", "uniform", "union"}, bounds_to_draw(first->bounds));
}

/// The lowest rung of each analysis, or of evenly spread ones if there are not pens enough.
Panel panel_of_curves(const std::string& vary, const AnalysesByValue& analyses) {
  const std::size_t shown = std::min(analyses.size(), paper_pens.size());
  Panel panel{.height = 190};
  Window whole{.right = 0};
  for (std::size_t i = 0; i < shown; ++i) {
    const auto& [value, analysis] = *std::next(
        analyses.begin(), i * (analyses.size() - 1) / std::max<std::size_t>(shown - 1, 1));
    const Curves curves = curves_of(*analysis, fine_curve(*analysis));
    const Curve& curve = curves.rungs.front();
    Trace& trace = panel.traces.emplace_back(trace_of(curves, curve, paper_pens[i]));
    trace.label = with_kind(fmt::format(fmt::runtime(words_for(vary).second), value), curve.values);
    trace.pen.marker = paper_pens[i].marker;
    panel.y.title = label_of(curve.heading);
    const Window window = window_on(*analysis, curves, {&curve}, -6);
    whole = {std::min(whole.left, window.left), std::max(whole.right, window.right),
             std::min(whole.bottom, window.bottom), std::max(whole.top, window.top)};
  }
  panel.x = linear_axis(eps_title, whole.left, whole.right, 6);
  panel.y = log_axis(panel.y.title, whole.bottom, whole.top, 7);
  stagger_marks(panel);
  cut_to_frame(panel);
  return panel;
}

Plot series_plot(const Series& series, const Document& document) {
  constexpr std::size_t most_panels = 3;
  AnalysesByValue analyses;
  for (const SeriesPoint& point : series.points) analyses.emplace(point.value, &point.analysis);
  const Analysis& first = series.points.front().analysis;
  const std::vector<Rational>& eps = first.options.eps;
  const auto has_same_eps = [&](const SeriesPoint& point) {
    return point.analysis.options.eps == eps;
  };
  Plot plot{.name = "series",
            .title = "A series of analyses",
            .numbers = document.sheet,
            .width = column_width,
            .tables = document.passages};
  if (eps.empty() || eps.size() > most_panels ||
      !std::ranges::all_of(series.points, has_same_eps)) {
    plot.panels = {panel_of_curves(series.vary, analyses)};
    plot.caption =
        "A curve for each value of the series. One that meets the lower edge is 0 or off "
        "the scale from there on." +
        part_shown(paper_pens.size(), analyses.size(), "values");
    return plot;
  }
  for (std::size_t i = 0; i < eps.size(); ++i)
    plot.panels.push_back(panel_at_eps(series.vary, analyses, i));
  plot.caption = "The probability of overfitting and its bounds along the series." +
                 (joining_sentence + part_shown(paper_pens.size(), first.bounds.size(), "bounds"));
  return plot;
}

}  // namespace

std::optional<Plot> paper_plot(const Analysis& analysis, const Curves& all) {
  std::vector<std::size_t> bounds = bounds_to_draw(analysis.bounds);
  std::erase_if(bounds, [&](std::size_t b) { return all.bounds[b].values.empty(); });
  if (bounds.empty()) return std::nullopt;
  std::vector<std::string> rungs{"overfitting", "union"};
  if (std::ranges::any_of(bounds, [&](std::size_t b) {
        return analysis.bounds[b].description.functional == BoundDescription::Functional::uniform;
      })) {
    rungs.insert(rungs.begin() + 1, "uniform");
  }
  std::vector<Station> stations;
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < all.eps.size(); ++i) {
    if (!all.index[i]) continue;
    stations.push_back({all.eps[i].get_d(), &analysis, *all.index[i]});
    rows.push_back(i);
  }

  Plot plot{.name = "paper",
            .title = "The truth and its bounds",
            .caption = fmt::format("The probability of overfitting and its bounds, for {}.",
                                   setting_in_words(analysis)),
            .width = column_width,
            .tables = {paper_table(analysis, rungs, bounds)}};
  const bool has_steps = all.bounds[bounds.back()].joining == Joining::steps;
  const bool keeps_to_asked = !analysis.options.eps.empty() && !has_steps;
  if (keeps_to_asked) {
    const auto [left, right] = span_of(stations, 0.01);
    plot.panels = {
        panel_along(stations, linear_axis(eps_title, left, right, 6), "P[$δ ≥ ε$]", rungs, bounds)};
    plot.caption += joining_sentence;
  } else {
    plot.panels = {panel_of_steps(analysis, all, rungs, bounds)};
    plot.caption += " A curve that meets the lower edge is off the scale or not positive there.";
    if (!has_steps) plot.caption += some_eps_sentence;
  }
  if (all.rung("overfitting") != nullptr) {
    const Axis x = plot.panels.front().x;
    std::erase_if(stations, [&](const Station& at) { return at.x < x.least || at.x > x.most; });
    plot.panels.front().x.title.clear();
    plot.panels.push_back(ratio_panel(stations, x, bounds));
    plot.caption +=
        " Below: each bound over the value that it bounds, at the values of $ε$ that were "
        "computed.";
  }
  plot.caption += part_shown(bounds.size(), analysis.bounds.size(), "bounds");

  std::vector<const Curve*> shown = all.rungs_named(rungs);
  for (const std::size_t b : bounds) shown.push_back(&all.bounds[b]);
  plot.numbers = curves_listing(all, shown);
  for (const std::size_t b : bounds) {
    plot.numbers.columns.push_back(
        {{analysis.bounds[b].description.name + "_ratio"}, [&, b](std::size_t i) {
           return all.index[i] ? ratio_to_truth(analysis, analysis.bounds[b], *all.index[i])
                               : Quantity();
         }});
  }
  if (keeps_to_asked) plot.numbers = plot.numbers.at_rows(rows);
  return plot;
}

}  // namespace overfit::report

namespace overfit {

Figure series_figure(const Series& series) {
  if (series.points.empty()) throw InputError(Note("empty_series", "the series has no point"));
  const Document document = describe(series);
  return report::drawn(report::series_plot(series, document), document.notes, document.spelling);
}

}  // namespace overfit
