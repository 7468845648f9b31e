// The probability of overfitting at given thresholds, counted without a whole law.
#pragma once

#include <vector>

#include "overfit/counting/count_outcomes.hpp"

namespace overfit {

/// R_eps = P[delta >= eps] of what `rule` learns, exactly, for each eps. `Rule::discrepancy` gives
/// the uniform functional. Each eps is a count of its own, and the limits are for them all;
/// `options.engine` is not read. Throws InputError for random ties or a split that does not fit the
/// matrix, LimitError if the job is past its limits, and Interrupted.
[[nodiscard]] std::vector<Rational> count_event(const ErrorMatrix& matrix, Split split,
                                                const Rule& rule, const std::vector<Rational>& eps,
                                                const CountOptions& options = {});

}  // namespace overfit
