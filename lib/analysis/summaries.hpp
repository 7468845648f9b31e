#pragma once

#include "overfit/analysis/analyze.hpp"

namespace overfit {

/// Fills in what follows from the laws: exact values, or estimates if they are sampled. The curve
/// must have its union bounds.
void summarise_laws(Analysis& analysis);

/// above / below for probabilities that are exact or estimates. Absent if either is, or if `below`
/// may be 0. The interval for two estimates holds when both of theirs do.
[[nodiscard]] Quantity quotient(const Quantity& above, const Quantity& below);

}  // namespace overfit
