#pragma once

#include "families/column_set.hpp"
#include "families/family_limits.hpp"
#include "families/linear/directions.hpp"

namespace overfit {

/// The error vector of every cell within `limits.max_errors()`, and perhaps of its opposite. Each
/// is tagged as `witness_weights` needs. Threads change the order, and nothing else.
[[nodiscard]] ColumnSet cells_of(const Directions& directions, const FamilyLimits& limits,
                                 const RunControl& run);

}  // namespace overfit
