#include <algorithm>
#include <numeric>
#include <set>

#include <utility>
#include "analysis/losses.hpp"
#include "analysis/violations.hpp"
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
  const auto rung =
      curve.front().overfitting.has_value() ? &CurvePoint::overfitting : &CurvePoint::union_bound;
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
    const Accept accept = analysis.options.accept;
    const bool sampled =
        column.role != Role::bound && (accept == Accept::estimate || has_estimates(analysis));
    headings.back().kind =
        sampled ? Quantity::Kind::estimate
                : (accept == Accept::exact ? Quantity::Kind::exact : Quantity::Kind::enclosure);
    headings.back().may_be_exact = accept != Accept::exact;
  }

  [[nodiscard]] std::vector<Cell> row(std::size_t point) const {
    std::vector<Cell> row;
    row.reserve(cells.size());
    for (const auto& cell : cells) row.push_back(cell(point));
    return row;
  }
};

bool shows_ends(const Cell& cell) {
  const Quantity value = quantity_in(cell);
  return is_estimate(value) || is_wide(value);
}

/// The ends of a point's intervals stand in two rows of their own, under it.
enum class Part { values, from, to };

std::vector<Cell> part_of(std::vector<Cell> row, Part part) {
  for (Cell& cell : row) {
    const Quantity value = quantity_in(cell);
    if (part == Part::values) {
      if (is_wide(value)) cell = "enclosed";
    } else if (shows_ends(cell)) {
      cell = Quantity(rounded_end(value, 4, part == Part::from ? Rounding::down : Rounding::up));
    } else {
      cell = "";
    }
  }
  if (part != Part::values) row[0] = part == Part::from ? "from" : "to";
  return row;
}

}  // namespace

LongTable full_curve_table(const Analysis& analysis) {
  CurveTable table(analysis);
  for (const auto& column : curve_columns()) table.add(analysis, column);
  for (const CombinatorialBound& bound : analysis.bounds) {
    table.add({bound.description.name}, [&](std::size_t i) { return bound_at(bound, i); });
    table.add({bound.description.name + "_ratio"}, [&](std::size_t i) {
      return quotient(bound_at(bound, i), truth_of(bound, analysis.curve[i]));
    });
    if (!bound.is_from_user) continue;
    table.add({bound.description.name + "_violated"},
              [&](std::size_t i) { return bound.is_violated(i) ? 1L : 0L; });
  }
  return {table.headings, analysis.curve.size(), [table](std::size_t i) { return table.row(i); }};
}

LongTable short_curve_table(const Analysis& analysis) {
  // A plain sample has one interval that matters, and gives it a column.
  const bool is_plain =
      analysis.options.accept == Accept::exact && is_estimate(analysis.curve.front().overfitting);
  CurveTable table(analysis);
  for (const auto& column : curve_columns()) {
    if (std::ranges::none_of(analysis.curve, &Quantity::has_value, column.value)) continue;
    table.add(analysis, column);
    if (table.cells.size() != 2 || !is_plain) continue;
    table.add({"interval"},
              [&](std::size_t i) { return ends_text(analysis.curve[i].overfitting, 3); });
  }
  std::vector<std::pair<std::size_t, Part>> rows;
  for (const std::size_t point : points_for_a_screen(analysis)) {
    rows.emplace_back(point, Part::values);
    if (is_plain || std::ranges::none_of(table.row(point), shows_ends)) continue;
    rows.insert(rows.end(), {{point, Part::from}, {point, Part::to}});
  }
  return {table.headings, rows.size(), [=](std::size_t i) {
            const std::vector<Cell> row = table.row(rows[i].first);
            return is_plain ? row : part_of(row, rows[i].second);
          }};
}

}  // namespace overfit
