#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <ostream>
#include <set>

#include "analysis/losses.hpp"
#include "analysis/quantities.hpp"
#include "analysis/violations.hpp"
#include "io/write/bound_parts.hpp"
#include "io/write/number_text.hpp"

namespace overfit {
namespace {

bool bounds_uniform(const CombinatorialBound& bound) {
  return bound.description.functional == BoundDescription::Functional::uniform;
}

bool is_upper(const CombinatorialBound& bound) {
  return bound.description.side == BoundDescription::Side::upper;
}

std::vector<std::size_t> points_to_compare(const Analysis& analysis) {
  if (analysis.options.eps.empty()) {
    // At eps = 1 most bounds are exact or 0, which tells nothing about them.
    const std::size_t telling = telling_point(analysis.curve).value_or(0);
    std::set<std::size_t> points{telling + 1 < analysis.curve.size() ? telling : telling / 2};
    for (const CombinatorialBound& bound : analysis.bounds) {
      if (!bound.violated.empty()) points.insert(worst_violation(bound, analysis.curve));
    }
    return {points.begin(), points.end()};
  }
  std::vector<std::size_t> points(analysis.curve.size());
  std::iota(points.begin(), points.end(), 0);
  return points;
}

/// "a7 (0.25)", or "-" if the bound is 0.
std::string largest_share(const ErrorMatrix& matrix, const CombinatorialBound& bound,
                          std::size_t point) {
  if (bound.values[point] == 0) return "-";
  const std::vector<Rational>& terms = bound.terms[point];
  const auto largest =
      bound.values[point] > 0 ? std::ranges::max_element(terms) : std::ranges::min_element(terms);
  const std::size_t column = largest - terms.begin();
  return fmt::format("{} ({})", matrix.name(column),
                     rounded_text(share_of(bound, point, column), 3));
}

/// A shipped bound is proved, so an enclosure of its ratio stops at 1. A user's may be false.
Quantity ratio_to_truth(const CombinatorialBound& bound, const Quantity& value,
                        const Quantity& truth) {
  Quantity found = quotient(value, truth);
  if (bound.is_from_user || !is_wide(found)) return found;
  const Estimate ends = interval_of(found);
  if (ends.lower > 1 || ends.upper < 1) return found;
  return is_upper(bound) ? between(1, ends.upper) : between(ends.lower, 1);
}

std::vector<Cell> comparison_row(const CombinatorialBound& bound, const char* subject, Cell eps,
                                 const Quantity& value, const Quantity& truth) {
  return {bound.description.name,
          fmt::format("{} {}", is_upper(bound) ? "above" : "below", subject),
          rules_name(bound.description.rules),
          std::move(eps),
          ProbabilityBound{value},
          truth,
          ratio_to_truth(bound, value, truth)};
}

Table comparison_table(const Analysis& analysis) {
  Table table{.headings = {{"bound"},
                           {"lies"},
                           {"rules"},
                           {"eps", "", "$\\varepsilon$"},
                           {"value"},
                           {"truth"},
                           {"ratio"}}};
  const bool has_shares =
      std::ranges::any_of(analysis.bounds, [](const auto& bound) { return !bound.terms.empty(); });
  for (const std::size_t index : points_to_compare(analysis)) {
    const CurvePoint& point = analysis.curve[index];
    for (const CombinatorialBound& bound : analysis.bounds) {
      if (!bound.skipped.empty()) continue;
      table.rows.push_back(comparison_row(bound, bounds_uniform(bound) ? "uniform" : "R",
                                          Unrounded{point.eps}, bound_at(bound, index),
                                          truth_of(bound, point)));
      table.rows.back()[4] = bound_cell(bound, index);
      if (!has_shares) continue;
      table.rows.back().emplace_back(
          bound.terms.empty() ? "-" : largest_share(analysis.matrix, bound, index));
    }
  }
  if (table.rows.empty()) return table;
  table.headings.resize(table.rows.front().size(), {"largest share"});
  for (const CombinatorialBound& bound : analysis.bounds) {
    if (!bound.ccv.has_value()) continue;
    auto& row =
        table.rows.emplace_back(comparison_row(bound, "CCV", Quantity(), bound.ccv, analysis.ccv));
    // The form for CCV of a bound on the uniform functional does not hold for every rule.
    if (bounds_uniform(bound)) row[2] = analysis.options.rule.name();
    row.resize(table.headings.size(), std::string("-"));
  }
  return table;
}

}  // namespace

Cell bound_cell(const CombinatorialBound& bound, std::size_t point) {
  if (bound.is_violated(point)) return WrongSide{bound.at(point)};
  return ProbabilityBound{bound.at(point)};
}

Quantity bound_at(const CombinatorialBound& bound, std::size_t point) { return bound.at(point); }

Quantity share_of(const CombinatorialBound& bound, std::size_t point, std::size_t column) {
  if (bound.values[point] == 0) return {};
  return Rational(bound.terms[point][column] / bound.values[point]);
}

const char* rules_name(BoundDescription::Rules rules) {
  if (rules == BoundDescription::Rules::any) return "any";
  return rules == BoundDescription::Rules::erm ? "erm" : "pessimistic";
}

void write_bound_table(std::ostream& out, const Analysis& analysis, Format format) {
  const Table table = comparison_table(analysis);
  if (table.rows.empty()) return;
  if (format == Format::latex) {
    return write_captioned(out, table,
                           "Combinatorial bounds beside the values that they bound, rounded to "
                           "four digits. A star marks a bound above 1." +
                               dagger_sentence(table));
  }
  write_table(out << '\n', table, format);
  out << wrong_side_line(table);
}

}  // namespace overfit
