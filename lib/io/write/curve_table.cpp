#include <algorithm>
#include <numeric>
#include <set>

#include "analysis/losses.hpp"
#include "io/write/analysis_parts.hpp"
#include "io/write/bound_parts.hpp"
#include "io/write/columns.hpp"
#include "io/write/number_text.hpp"
#include "io/write/screen_rows.hpp"

namespace overfit {
namespace {

std::vector<std::size_t> points_for_a_screen(const Analysis& analysis) {
  const auto& curve = analysis.curve;
  std::vector<std::size_t> rows(curve.size());
  std::iota(rows.begin(), rows.end(), 0);
  if (!analysis.options.eps.empty()) return rows;
  const auto rung = analysis.law ? &CurvePoint::overfitting : &CurvePoint::union_bound;
  rows = rows_for_a_screen(curve.size(),
                           [&](std::size_t i) { return representative(curve[i].*rung); });
  std::set<std::size_t> points(rows.begin(), rows.end());
  if (const auto telling = telling_point(curve)) points.insert(*telling);
  return {points.begin(), points.end()};
}

/// A table of the curve that grows a column at a time.
struct CurveTable {
  std::vector<Heading> headings;
  std::vector<std::function<Cell(std::size_t)>> cells;

  explicit CurveTable(const Analysis& analysis) {
    add({"eps", "", "$\\varepsilon$"},
        [&](std::size_t i) { return Unrounded{analysis.curve[i].eps}; });
  }

  void add(const Heading& heading, const std::function<Cell(std::size_t)>& cell) {
    headings.push_back(heading);
    cells.push_back(cell);
  }

  void add(const Analysis& analysis, const OutputColumn<CurvePoint>& column) {
    add(column.heading, [&](std::size_t i) {
      const Quantity value = column.value(analysis.curve[i]);
      return column.role == Role::bound ? Cell(ProbabilityBound{value}) : Cell(value);
    });
    if (column.heading.kind != Quantity::Kind::absent) return;
    // So that the same options give the same columns in CSV, whatever values are absent.
    const bool sampled = column.role != Role::bound && has_estimates(analysis);
    headings.back().kind = sampled ? Quantity::Kind::estimate : Quantity::Kind::exact;
  }

  [[nodiscard]] std::vector<Cell> row(std::size_t point) const {
    std::vector<Cell> row;
    row.reserve(cells.size());
    for (const auto& cell : cells) row.push_back(cell(point));
    return row;
  }
};

}  // namespace

LongTable full_curve_table(const Analysis& analysis) {
  CurveTable table(analysis);
  for (const auto& column : curve_columns()) table.add(analysis, column);
  for (const CombinatorialBound& bound : analysis.bounds) {
    table.add({bound.description.name}, [&](std::size_t i) { return bound_at(bound, i); });
    table.add({bound.description.name + "_ratio"}, [&](std::size_t i) {
      return quotient(bound_at(bound, i), truth_of(bound, analysis.curve[i]));
    });
  }
  return {table.headings, analysis.curve.size(), [table](std::size_t i) { return table.row(i); }};
}

LongTable short_curve_table(const Analysis& analysis) {
  CurveTable table(analysis);
  for (const auto& column : curve_columns()) {
    if (std::ranges::none_of(analysis.curve, &Quantity::has_value, column.value)) continue;
    table.add(analysis, column);
    if (table.cells.size() != 2 || !has_estimates(analysis)) continue;
    table.add({"interval"},
              [&](std::size_t i) { return ends_text(analysis.curve[i].overfitting, 3); });
  }
  const std::vector<std::size_t> points = points_for_a_screen(analysis);
  return {table.headings, points.size(), [=](std::size_t i) { return table.row(points[i]); }};
}

}  // namespace overfit
