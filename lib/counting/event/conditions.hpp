// The event "the winner overfits" as a disjoint union of conditions that name no winner.
//
// Order all pairs (score, priority): the winner is the column with the least pair. Those pairs at
// which their column overfits lie in runs. The least pair lies in a given run exactly if some
// column's pair is at most the run's last, and none is below its first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <vector>

#include "counting/engine.hpp"

namespace overfit::event {

/// Holds if the column has at most `errors` errors in training.
struct Budget {
  std::size_t column;
  long errors;
};

/// Holds if one of `some` holds and none of `none`.
struct Condition {
  std::vector<Budget> some;
  std::vector<Budget> none;
};

/// Holds the making of conditions to its limits.
struct Watch {
  /// Is told the operations as they are spent, and may throw.
  std::function<void(std::uint64_t)> spend;
  /// A condition with more budgets ends the work with `too_many_columns`.
  std::size_t most_budgets = std::numeric_limits<std::size_t>::max();
};

[[nodiscard]] Note too_many_columns();

/// No budget is left in a condition that cannot hold, or that implies one which outweighs it.
/// Requires a problem without random ties.
[[nodiscard]] std::vector<Condition> overfitting_conditions(const CountProblem& problem,
                                                            const Rational& eps,
                                                            const Watch& watch);

}  // namespace overfit::event
