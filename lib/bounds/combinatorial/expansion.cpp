// The chain expansion. A source counts in full. Any other column counts only where it overfits and
// none of the d columns just below it does: at exactly s(m) training errors, with Dn(a) in control.
#include "bounds/combinatorial/shared/terms.hpp"

namespace overfit::combinatorial {
namespace {

Term expansion_term(const Job& job, Pinned region) {
  if (region.in_control == 0) return pinned_term(job, region);
  Term term{std::vector<Integer>(job.points())};
  const long m = region.errors;
  std::size_t point = 0;
  for_each_draw(job, region.free_objects(job), region.free_draws(job),
                [&](long s, const Integer& ways) {
                  for (; point < job.points() && job.threshold(point, m) <= s; ++point) {
                    if (job.threshold(point, m) == s && job.threshold(point, m - 1) < s) {
                      term.overfitting[point] = ways;
                    }
                  }
                });
  return term;
}

}  // namespace

Counts expansion(Job& job) {
  const FamilyStructure& family = job.structure();
  const BitTable nothing(job.columns(), 0);
  const PinnedGroups groups = pinned_groups(job, nothing, &family.down);
  Integer cost;
  for (const auto& group : groups) cost += pinned_term_cost(job, group.first);
  job.charge(cost);
  TermSum sum(job);
  for_each_chunk(job.run(), "expansion bound", groups.size(), [&](std::size_t, std::uint64_t i) {
    sum.add(groups[i].second, expansion_term(job, groups[i].first));
  });
  return std::move(sum).counts_at_each_eps();
}

}  // namespace overfit::combinatorial
