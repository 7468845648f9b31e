// The order of the objects, on which the number of states depends.
#pragma once

#include "counting/sweep/plan.hpp"
#include "counting/sweep/trial.hpp"

namespace overfit::sweep {

/// Gives the plan the best order that a few trials find, and returns that order's trial.
Trial choose_order(Plan& plan, const CountOptions& options);

}  // namespace overfit::sweep
