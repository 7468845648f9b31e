// The combinatorial bounds in the output of an analysis. They must be for its curve's eps, in
// order.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <nlohmann/json_fwd.hpp>
#include <span>

#include "io/write/table.hpp"
#include "overfit/analysis/analyze.hpp"
#include "overfit/bounds/combinatorial_bounds.hpp"

namespace overfit {

using BoundSpan = std::span<const CombinatorialBound>;

/// The value that a bound speaks of. Absent if the analysis did not count it.
[[nodiscard]] const Quantity& truth_of(const CombinatorialBound& bound, const CurvePoint& point);

/// Absent if the bound was skipped.
[[nodiscard]] Quantity bound_at(const CombinatorialBound& bound, std::size_t point);

/// An exact bound over the truth. Absent if either is, or if the truth may be 0.
[[nodiscard]] Quantity ratio_to_truth(const Quantity& bound, const Quantity& truth);

/// A column's term over the bound. Absent if that is 0. Requires the terms.
[[nodiscard]] Quantity share_of(const CombinatorialBound& bound, std::size_t point,
                                std::size_t column);

/// "any", "erm" or "pessimistic".
[[nodiscard]] const char* rules_name(BoundDescription::Rules rules);

/// The "bounds" object of one point of the curve.
[[nodiscard]] nlohmann::ordered_json point_bounds_json(BoundSpan bounds, std::size_t point);

/// The top-level "bounds" list.
[[nodiscard]] nlohmann::ordered_json bound_list_json(const Analysis& analysis, BoundSpan bounds);

/// Adds NAME and NAME_ratio for each bound to a table that has a row for each point.
void add_bound_columns(Table& curve, const Analysis& analysis, BoundSpan bounds);

/// Each bound beside its truth, as text or LaTeX: at every eps that was asked for, or at one of the
/// default ones. Writes nothing if no bound was computed.
void write_bound_table(std::ostream& out, const Analysis& analysis, BoundSpan bounds,
                       Format format);

}  // namespace overfit
