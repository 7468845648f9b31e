// The partitions of the splitting and connectivity bound on which one rival c does not beat a under
// the pessimistic rule.
#include "bounds/combinatorial/enclosed/duel_sums.hpp"
#include "bounds/combinatorial/shared/duels.hpp"

namespace overfit::combinatorial {
namespace {

Duels rival_duels(Job& job) {
  const FamilyStructure& family = job.structure();
  const ErrorMatrix& matrix = job.matrix();
  return {pinned_groups(job, &family.up, &family.inferior), sources_by_errors(job),
          [&](std::size_t a, std::size_t c) {
            Duel duel = pinned_duel(matrix, &family.up, &family.inferior, a, c);
            if (matrix.errors(c) > matrix.errors(a)) --duel.lead;
            return duel;
          }};
}

}  // namespace

Counts rival(Job& job) { return sum_of_hardest_duels(job, rival_duels(job), "rival bound"); }

Enclosures enclosed_rival(Job& job) {
  return enclose_hardest_duels(job, rival_duels(job), "rival bound");
}

}  // namespace overfit::combinatorial
