// The combinatorial upper bounds, inverted: the overfitting that each promises.
#pragma once

#include <vector>

#include "bounds/combinatorial/table.hpp"
#include "overfit/analysis/analyze.hpp"

namespace overfit {

/// The least value t of delta at which an upper bound gives P[delta > t] <= eta, on a budget of its
/// own. If that does not settle t, an enclosure; its upper end is a promise all the same.
[[nodiscard]] Quantity invert_bound(const combinatorial::TableRow& row, combinatorial::Setup& setup,
                                    const Rational& eta);

/// One for each upper bound of the analysis. What is left absent is told to the analysis's run.
[[nodiscard]] std::vector<BoundGuarantee> invert_bounds(const Analysis& analysis,
                                                        const Rational& eta);

}  // namespace overfit
