// Bounds beside the truth: where one is certainly on the wrong side, and how near each comes.
#pragma once

#include <optional>
#include <vector>

#include "overfit/analysis/analyze.hpp"

namespace overfit {

/// Adds the ratios and the summary. Requires a family, and the same bounds in each analysis.
[[nodiscard]] Comparison comparison_of(std::vector<ComparedFamily> families);

/// Whether the first is certainly the less. That never holds of an estimate or an absent value.
[[nodiscard]] bool is_certainly_below(const Quantity& one, const Quantity& other);

/// Fills in `bound.violated`. If there is any, the note says where the bound is furthest off.
std::optional<Note> find_violations(CombinatorialBound& bound,
                                    const std::vector<CurvePoint>& curve);

}  // namespace overfit
