// Two bounds in which a column must survive a duel with its hardest rival among the sources.
#include "bounds/combinatorial/shared/duels.hpp"

namespace overfit::combinatorial {

/// Sokolov's bound. ERM cannot choose a if training holds more of a \ c than there is of c \ a.
BoundValues sources(Setup& setup) {
  return sum_of_hardest_duels(setup, {.pins = {&setup.structure().up}, .rival_at_its_worst = true},
                              "sources bound");
}

/// The partitions of the splitting and connectivity bound on which one rival c does not beat a
/// under the pessimistic rule.
BoundValues rival(Setup& setup) {
  const FamilyStructure& family = setup.structure();
  const auto seeding = [&](std::size_t a) { return Seeding{.place = -setup.matrix().errors(a)}; };
  return sum_of_hardest_duels(setup, {{&family.up, &family.inferior}, seeding}, "rival bound");
}

}  // namespace overfit::combinatorial
