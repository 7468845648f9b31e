// Upper limits on the probability of each outcome of a rule. A column is chosen only if its pinned
// objects are in place and it survives a duel with any one contender.
#pragma once

#include <vector>

#include "bounds/combinatorial/enclosed/cells.hpp"
#include "core/ranking.hpp"
#include "graph/bit_table.hpp"

namespace overfit::combinatorial {

/// For each column, objects that are in training, and errors that are in control, whenever the
/// rule chooses it. Null for none.
struct Pins {
  const BitTable* in_train = nullptr;
  const BitTable* in_control = nullptr;
};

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

/// The rivals are contenders. No column's ceiling is refined past `error`, nor past the budget.
[[nodiscard]] Ceilings outcome_ceilings(Job& job, const Ranking& ranking, Pins pins,
                                        const std::vector<std::size_t>& rivals, End error);

}  // namespace overfit::combinatorial
