// The splitting and connectivity bound. Pessimistic ERM chooses a only if Up(a) is in training and
// Inf(a) in control, so N R <= sum of T(m, u, r).
#include "bounds/combinatorial/enclosed/sums.hpp"
#include "bounds/combinatorial/shared/terms.hpp"
#include "overfit/exact/hypergeometric.hpp"

namespace overfit::combinatorial {

Counts sc(Job& job) {
  const FamilyStructure& family = job.structure();
  const PinnedGroups groups = pinned_groups(job, &family.up, &family.inferior);
  TermSum sum(job);
  add_pinned_terms(job, groups, "sc bound", sum);
  Counts counts = std::move(sum).counts();
  if (is_pessimistic(job.options().rule)) return counts;

  // Another ERM may keep a in a tie with a + x, so only Inf(a) is pinned for q(a).
  for (const auto& [region, columns] : groups) {
    job.pulse();
    const Integer ways = binomial(job.split().objects() - region.in_control, job.split().train());
    for (const std::size_t column : columns) counts.chosen[column] = ways;
  }
  return counts;
}

Enclosures enclosed_sc(Job& job) {
  const FamilyStructure& family = job.structure();
  return enclose_pinned_terms(job, pinned_groups(job, &family.up, &family.inferior), "sc bound");
}

}  // namespace overfit::combinatorial
