// The rungs of the ladder that need no count: union, VC and exponential.
#pragma once

#include <vector>

#include "overfit/analysis/analyze.hpp"

namespace overfit {

/// Throws LimitError if `fill_classical_rungs` would pass the limit on work, or an eps its limit.
void check_ladder_cost(Split split, const std::vector<Rational>& eps, const CountOptions& options);

/// How many columns have 0, 1, ..., L errors.
[[nodiscard]] std::vector<unsigned long> layer_sizes(const ErrorMatrix& matrix);

/// Of C(L,l) H(m, eps): the sum over the columns, and the largest for any m.
struct RungCounts {
  Integer sum;
  Integer largest;
};
[[nodiscard]] RungCounts count_rungs(const std::vector<unsigned long>& layers, Split split,
                                     const Rational& eps, const RunControl& run);

void fill_classical_rungs(const ErrorMatrix& matrix, Split split, std::vector<CurvePoint>& curve,
                          const RunControl& run);

}  // namespace overfit
