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

/// Absent if the bound was skipped.
[[nodiscard]] Quantity bound_at(const CombinatorialBound& bound, std::size_t point);

/// A column's term over the bound. Absent if that is 0. Requires the terms.
[[nodiscard]] Quantity share_of(const CombinatorialBound& bound, std::size_t point,
                                std::size_t column);

/// Its value, marked if it is violated or vacuous.
[[nodiscard]] Cell bound_cell(const CombinatorialBound& bound, std::size_t point);

/// "any", "erm" or "pessimistic".
[[nodiscard]] const char* rules_name(BoundDescription::Rules rules);

/// Its name, side, functional, rules and source.
[[nodiscard]] nlohmann::ordered_json description_json(const BoundDescription& about);

/// The top-level "bounds" list.
[[nodiscard]] nlohmann::ordered_json bound_list_json(const Analysis& analysis, LongLists& lists);

/// Each bound beside its truth, as text or LaTeX: at every eps that was asked for, or at one of the
/// default ones. Writes nothing if no bound was computed.
void write_bound_table(std::ostream& out, const Analysis& analysis, Format format);

}  // namespace overfit
