#include <fmt/core.h>

#include "analysis/quantities.hpp"
#include "exact/quote.hpp"
#include "io/report/bars.hpp"
#include "io/report/figures.hpp"
#include "io/write/columns.hpp"
#include "io/write/number_text.hpp"

namespace overfit::report {
namespace {

/// Of an enclosure only the upper end is a guarantee: the bar ends there, and a whisker leads down.
Quantity promised_length(const Quantity& value) {
  if (!is_wide(value)) return value;
  Estimate interval = interval_of(value);
  interval.value = interval.upper;
  return interval;
}

}  // namespace

std::optional<Figure> guarantees_figure(const Analysis& analysis) {
  if (!analysis.guarantees) return std::nullopt;
  const Guarantees& guarantees = *analysis.guarantees;
  std::vector<Bar> bars;
  Table table{.headings = {{"row"}, {"overfitting"}, {"rung"}}};
  for (const auto& [heading, value_in, role] : guarantee_columns()) {
    const Quantity value = value_in(guarantees);
    if (!value.has_value()) continue;
    const bool razor = role == Role::razor;
    bars.push_back({formula(heading.label() + (razor ? "’s razor (mean)" : "")),
                    promised_length(value), formula(typeset_value(rounded_up(value, 3))),
                    razor ? colour::orange : (role == Role::bound ? colour::sky : colour::blue)});
    table.rows.push_back({std::ssize(bars), value, heading.key});
  }
  for (const auto& [name, value, is_violated] : guarantees.bounds) {
    if (!value.has_value()) continue;
    bars.push_back({formula(is_violated ? name + " (violated)" : name), promised_length(value),
                    formula(typeset_value(rounded_up(value, 3))),
                    is_violated ? colour::vermilion : colour::sky});
    table.rows.push_back({std::ssize(bars), value, name});
  }
  std::string caption = fmt::format(
      "The ladder, inverted: by each account, the overfitting that is exceeded with probability at "
      "most η = {}. The labels are rounded up.",
      exact_text(guarantees.eta));
  if (guarantees.occam.has_value() || guarantees.exact_occam.has_value()) {
    caption += fmt::format(
        " Occam’s razor (prior: {}) promises each classifier something else, so its bars are means "
        "over what learning chooses.",
        printable(guarantees.prior));
  }
  return Figure{"guarantees", caption + interval_sentence(analysis, "Whiskers"),
                bar_chart(bars, BarScale::linear, "guaranteed overfitting", "The ladder, inverted"),
                csv_of(table)};
}

}  // namespace overfit::report
