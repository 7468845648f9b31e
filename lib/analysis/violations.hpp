// Where a bound is certainly on the wrong side of the truth.
#pragma once

#include <optional>

#include "overfit/analysis/analyze.hpp"

namespace overfit {

/// Whether the first is certainly the less. That never holds of an estimate or an absent value.
[[nodiscard]] bool is_certainly_below(const Quantity& one, const Quantity& other);

/// Fills in `bound.violated`. If there is any, the note says where the bound is furthest off.
std::optional<Note> find_violations(CombinatorialBound& bound,
                                    const std::vector<CurvePoint>& curve);

}  // namespace overfit
