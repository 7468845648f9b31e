#pragma once

#include <vector>

#include "counting/event/conditions.hpp"

namespace overfit::event {

/// Groups of similar columns, by k-means in the Hamming distance. The likeliest group comes first.
[[nodiscard]] std::vector<std::vector<Budget>> group_budgets(const CountingJob& job,
                                                             const std::vector<Budget>& budgets,
                                                             const Watch& watch);

}  // namespace overfit::event
