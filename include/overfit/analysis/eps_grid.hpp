#pragma once

#include <vector>

#include "overfit/exact/numbers.hpp"
#include "overfit/exact/split.hpp"

namespace overfit {

/// Every value in [0, 1] that delta can take on this split, ascending: the c/k - s/l for whole c
/// and s. Between two of them no probability changes. Throws LimitError if there are over
/// 1,000,000.
[[nodiscard]] std::vector<Rational> attainable_eps(Split split);

/// The attainable values if there are at most 201, and otherwise the least one at or above each of
/// 0, 1/200, ..., 1.
[[nodiscard]] std::vector<Rational> default_eps(Split split);

}  // namespace overfit
