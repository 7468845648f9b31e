// Upper limits on the probability of each outcome of a rule. A column is chosen only if its pinned
// objects are in place and it survives a duel with any one contender.
#pragma once

#include <vector>

#include "bounds/combinatorial/enclosed/cells.hpp"
#include "bounds/combinatorial/shared/rivals.hpp"
#include "core/ranking.hpp"

namespace overfit::combinatorial {

/// Only the upper ends mean anything.
struct Ceilings {
  /// By point: that the chosen column overfits, and that it does not.
  std::vector<Wide> overfits;
  std::vector<Wide> holds_up;
  /// That it has 0, 1, ..., k errors in control.
  std::vector<Wide> control_errors;
  /// q(a) for each column.
  std::vector<Wide> chosen;
};

/// The pins hold whenever the rule chooses their column, and the rivals are contenders.
/// No column's ceiling is refined past `error`, nor past the budget.
[[nodiscard]] Ceilings outcome_ceilings(Job& job, const Ranking& ranking, Pins pins,
                                        const std::vector<std::size_t>& rivals, End error);

}  // namespace overfit::combinatorial
