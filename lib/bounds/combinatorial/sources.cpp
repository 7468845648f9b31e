// Sokolov's bound. ERM cannot choose a if training holds more of a \ c than there is of c \ a.
#include "bounds/combinatorial/shared/duels.hpp"

namespace overfit::combinatorial {

Counts sources(Job& job) {
  const FamilyStructure& family = job.structure();
  const ErrorMatrix& matrix = job.matrix();
  const auto duel = [&](std::size_t a, std::size_t c) {
    const long own = count_difference(matrix.bits(a), matrix.bits(c));
    return Duel{.own = own, .lead = own + matrix.errors(c) - matrix.errors(a)};
  };
  return sum_of_hardest_duels(job, pinned_groups(job, family.up, nullptr), family.sources, duel,
                              "sources bound");
}

}  // namespace overfit::combinatorial
