// The rungs of the ladder that need no count: union, VC and exponential.
#pragma once

#include <vector>

#include "overfit/analysis/analyze.hpp"

namespace overfit {

/// Throws LimitError if `fill_classical_rungs` would pass the limit on work, or an eps its limit.
void check_ladder_cost(Split split, const std::vector<Rational>& eps, const CountOptions& options);

void fill_classical_rungs(const ErrorMatrix& matrix, Split split, std::vector<CurvePoint>& curve,
                          const RunControl& run);

}  // namespace overfit
