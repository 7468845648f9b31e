// The engine for columns that can be ordered so that each object flips at most once, such as
// thresholds on one feature. chain.cpp has the method.
#pragma once

#include "counting/engine.hpp"

namespace overfit {

/// Only the ranking's contenders need form a chain. Takes time linear in the size of the matrix.
[[nodiscard]] Forecast forecast_chain(const CountProblem& problem, const CountOptions& options);

/// O(D L min(l, k)^2) additions of counts, in one chunk for each contender. It takes only
/// as many threads as fit in the memory. Throws InputError for random ties, or if the contenders
/// form no chain.
[[nodiscard]] Tally count_by_chain(const CountProblem& problem, const CountOptions& options);

}  // namespace overfit
