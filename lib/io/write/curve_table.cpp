#include <algorithm>
#include <numeric>
#include <set>

#include "analysis/losses.hpp"
#include "io/write/analysis_parts.hpp"
#include "io/write/bound_parts.hpp"
#include "io/write/screen_rows.hpp"

namespace overfit {
namespace {

struct CurveColumn {
  Heading heading;
  Quantity CurvePoint::*value;
  bool is_bound;
};

std::vector<CurveColumn> curve_columns() {
  return {{{"overfitting", "R", "$R_\\varepsilon$"}, &CurvePoint::overfitting, false},
          {{"uniform"}, &CurvePoint::uniform, false},
          {{"union"}, &CurvePoint::union_bound, true},
          {{"vc", "VC"}, &CurvePoint::vc, true},
          {{"exponential"}, &CurvePoint::exponential, true},
          {{"splitting"}, &CurvePoint::splitting, false},
          {{"similarity"}, &CurvePoint::similarity, false}};
}

std::vector<std::size_t> every_point(const Analysis& analysis) {
  std::vector<std::size_t> points(analysis.curve.size());
  std::iota(points.begin(), points.end(), 0);
  return points;
}

std::vector<std::size_t> points_for_a_screen(const Analysis& analysis) {
  const auto& curve = analysis.curve;
  if (!analysis.options.eps.empty()) return every_point(analysis);
  const auto rung = analysis.law ? &CurvePoint::overfitting : &CurvePoint::union_bound;
  const auto rows = rows_for_a_screen(
      curve.size(), [&](std::size_t i) { return representative(curve[i].*rung); });
  std::set<std::size_t> points(rows.begin(), rows.end());
  if (const auto telling = telling_point(curve)) points.insert(*telling);
  return {points.begin(), points.end()};
}

Quantity::Kind kind_of(const CurveColumn& column, const Analysis& analysis) {
  if (column.value == &CurvePoint::exponential) return Quantity::Kind::enclosure;
  const bool sampled = !column.is_bound && analysis.law && !analysis.law->is_exact();
  return sampled ? Quantity::Kind::estimate : Quantity::Kind::exact;
}

Table curve_table(const Analysis& analysis, const std::vector<std::size_t>& points,
                  const std::vector<CurveColumn>& columns) {
  Table table{.headings = {{"eps", "", "$\\varepsilon$"}}};
  for (const CurveColumn& column : columns) {
    table.headings.push_back(column.heading);
    table.headings.back().kind = kind_of(column, analysis);
  }
  for (const std::size_t index : points) {
    const CurvePoint& point = analysis.curve[index];
    auto& row = table.rows.emplace_back(1, Unrounded{point.eps});
    for (const CurveColumn& column : columns) {
      const Quantity& value = point.*column.value;
      row.push_back(column.is_bound ? Cell(ProbabilityBound{value}) : Cell(value));
    }
  }
  return table;
}

}  // namespace

Table full_curve_table(const Analysis& analysis) {
  Table table = curve_table(analysis, every_point(analysis), curve_columns());
  add_bound_columns(table, analysis, analysis.bounds);
  return table;
}

Table short_curve_table(const Analysis& analysis) {
  std::vector<CurveColumn> columns = curve_columns();
  std::erase_if(columns, [&](const CurveColumn& column) {
    return std::ranges::none_of(
        analysis.curve, [&](const auto& point) { return (point.*column.value).has_value(); });
  });
  const std::vector<std::size_t> points = points_for_a_screen(analysis);
  Table table = curve_table(analysis, points, columns);
  if (analysis.law && !analysis.law->is_exact()) {
    table.headings.insert(table.headings.begin() + 2, {"interval"});
    for (std::size_t row = 0; row < points.size(); ++row) {
      const Quantity& estimate = analysis.curve[points[row]].overfitting;
      table.rows[row].insert(
          table.rows[row].begin() + 2,
          to_decimal(estimate, 3, Rounding::down) + " to " + to_decimal(estimate, 3, Rounding::up));
    }
  }
  return table;
}

}  // namespace overfit
