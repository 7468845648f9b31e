// Upper limits on the probability of each outcome of a rule. A column is chosen only if its pinned
// objects are in place and it survives a duel with any one contender.
#pragma once

#include <vector>

#include "bounds/combinatorial/enclosed/cells.hpp"
#include "bounds/combinatorial/shared/duels.hpp"
#include "core/ranking.hpp"

namespace overfit::combinatorial {

/// Only the upper ends mean anything.
struct Ceilings {
  /// By point: that the chosen column overfits, and that it does not.
  std::vector<Scaled> overfits;
  std::vector<Scaled> holds_up;
  /// That it has 0, 1, ..., k errors in control.
  std::vector<Scaled> control_errors;
  /// q(a) for each column.
  std::vector<Scaled> chosen;
};

/// The pins hold whenever the rule chooses their column, and the rivals are contenders.
/// No column's ceiling is refined past `error`, nor past the budget.
[[nodiscard]] Ceilings outcome_ceilings(Setup& setup, const Ranking& ranking, Pins pins,
                                        const std::vector<std::size_t>& rivals, ScaledEnd error);

}  // namespace overfit::combinatorial
