// The order of the objects, on which the number of states depends.
#pragma once

#include <vector>

#include "counting/sweep/plan.hpp"

namespace overfit::sweep {

/// First the objects on which the columns with few errors disagree most. Equal rows are adjacent.
[[nodiscard]] std::vector<long> most_disputed_first(const Plan& plan, const RunControl& run);

}  // namespace overfit::sweep
