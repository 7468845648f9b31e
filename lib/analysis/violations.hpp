// Where a bound is certainly on the wrong side of the truth.
#pragma once

#include <cstddef>
#include <optional>

#include "overfit/analysis/analyze.hpp"

namespace overfit {

/// The value that a bound speaks of. Absent if the analysis did not count it.
[[nodiscard]] const Quantity& truth_of(const CombinatorialBound& bound, const CurvePoint& point);

/// Whether the first is certainly the less. That never holds of an estimate or an absent value.
[[nodiscard]] bool is_certainly_below(const Quantity& one, const Quantity& other);

/// Fills in `bound.violated`. If there is any, the note says where the bound is furthest off.
std::optional<Note> find_violations(CombinatorialBound& bound,
                                    const std::vector<CurvePoint>& curve);

/// The index of that point. Requires a violation.
[[nodiscard]] std::size_t worst_violation(const CombinatorialBound& bound,
                                          const std::vector<CurvePoint>& curve);

}  // namespace overfit
