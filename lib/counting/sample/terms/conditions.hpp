// What must hold of a partition for a contender to win. It follows from the ranking alone, and so
// is true for any rule: under the pessimistic one it is Up(a) in training and Inf(a) in control,
// and under maximal discrepancy Up(a) and Dn(a).
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/bits.hpp"
#include "counting/engine.hpp"

namespace overfit::deep_tail {

/// Contender a wins only if its training errors pass those of contender c by at most this.
[[nodiscard]] inline long lead_over(const Ranking& ranking, std::size_t a, std::size_t c) {
  const long tie_lost = c < a && !ranking.random_ties ? 1 : 0;
  return ranking.contenders[c].handicap - ranking.contenders[a].handicap - tie_lost;
}

/// All is by contender.
struct Conditions {
  /// Objects that it gets right.
  BitTable in_train;
  /// Objects that it errs on.
  BitTable in_control;
  std::vector<bool> never_wins;
  /// The strongest sources of the graph.
  std::vector<std::uint32_t> rivals;
};

/// None at all, which gives the terms of the union bound.
[[nodiscard]] Conditions no_conditions(const CountProblem& problem);

[[nodiscard]] Conditions winning_conditions(const CountProblem& problem, const RunControl& run);

/// The most operations that `winning_conditions` takes.
[[nodiscard]] Integer conditions_cost(const CountProblem& problem);

}  // namespace overfit::deep_tail
