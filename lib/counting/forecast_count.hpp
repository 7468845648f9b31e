#pragma once

#include <optional>

#include "overfit/counting/count_outcomes.hpp"

namespace overfit {

/// The operations that `count_outcomes` is forecast to take, or nothing if it would refuse.
[[nodiscard]] std::optional<Integer> forecast_count(const ErrorMatrix& matrix, Split split,
                                                    const Rule& rule, const CountOptions& options);

}  // namespace overfit
