// The partitions of the splitting and connectivity bound on which one rival c does not beat a under
// the pessimistic rule.
#include "bounds/combinatorial/shared/duels.hpp"

namespace overfit::combinatorial {

Counts rival(Job& job) {
  const FamilyStructure& family = job.structure();
  const ErrorMatrix& matrix = job.matrix();
  const auto duel = [&](std::size_t a, std::size_t c) {
    const BitSpan column = matrix.bits(a);
    const BitSpan other = matrix.bits(c);
    Duel result{.lead = matrix.errors(c) > matrix.errors(a) ? -1 : 0};
    for (std::size_t w = 0; w < column.size(); ++w) {
      const Word up = family.up[a][w];
      result.own += std::popcount(column[w] & ~other[w] & ~family.inferior[a][w]);
      result.other += std::popcount(other[w] & ~column[w] & ~up);
      result.lead += std::popcount(other[w] & up);
    }
    return result;
  };
  return sum_of_hardest_duels(job, pinned_groups(job, family.up, &family.inferior), family.sources,
                              duel, "rival bound");
}

}  // namespace overfit::combinatorial
