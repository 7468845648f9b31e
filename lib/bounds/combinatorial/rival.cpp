// The partitions of the splitting and connectivity bound on which one rival c does not beat a under
// the pessimistic rule.
#include "bounds/combinatorial/enclosed/duel_sums.hpp"
#include "bounds/combinatorial/shared/duels.hpp"

namespace overfit::combinatorial {
namespace {

Rivals pessimistic_rivals(Job& job) {
  const FamilyStructure& family = job.structure();
  return sources_as_rivals(job, {{&family.up, &family.inferior}, [&](std::size_t a) {
                                   return Seeding{.place = -job.matrix().errors(a)};
                                 }});
}

}  // namespace

Counts rival(Job& job) { return sum_of_hardest_duels(job, pessimistic_rivals(job), "rival bound"); }

Enclosures enclosed_rival(Job& job) {
  return enclose_hardest_duels(job, pessimistic_rivals(job), "rival bound");
}

}  // namespace overfit::combinatorial
