// The combinatorial bounds in the output of an analysis. They must be for its curve's eps, in
// order.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <nlohmann/json_fwd.hpp>

#include "io/write/table.hpp"
#include "overfit/analysis/analyze.hpp"
#include "overfit/bounds/combinatorial_bounds.hpp"

namespace overfit {

class LongLists;

/// The value that a bound speaks of. Absent if the analysis did not count it.
[[nodiscard]] const Quantity& truth_of(const CombinatorialBound& bound, const CurvePoint& point);

/// Absent if the bound was skipped.
[[nodiscard]] Quantity bound_at(const CombinatorialBound& bound, std::size_t point);

/// A column's term over the bound. Absent if that is 0. Requires the terms.
[[nodiscard]] Quantity share_of(const CombinatorialBound& bound, std::size_t point,
                                std::size_t column);

/// "any", "erm" or "pessimistic".
[[nodiscard]] const char* rules_name(BoundDescription::Rules rules);

/// The top-level "bounds" list.
[[nodiscard]] nlohmann::ordered_json bound_list_json(const Analysis& analysis, LongLists& lists);

/// Each bound beside its truth, as text or LaTeX: at every eps that was asked for, or at one of the
/// default ones. Writes nothing if no bound was computed.
void write_bound_table(std::ostream& out, const Analysis& analysis, Format format);

}  // namespace overfit
