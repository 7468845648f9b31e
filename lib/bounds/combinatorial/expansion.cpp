// The chain expansion. A source counts in full. Any other column counts only where it overfits and
// none of the d columns just below it does: at exactly s(m) training errors, with Dn(a) in control.
#include "bounds/combinatorial/enclosed/sums.hpp"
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
  const PinnedGroups groups = pinned_groups(job, nullptr, &family.down);
  Integer cost;
  for (const auto& group : groups) cost += pinned_term_cost(job, group.first);
  job.charge(cost);
  TermSum sum(job);
  for_each_chunk(job.run(), "expansion bound", groups.size(), [&](std::size_t, std::uint64_t i) {
    sum.add(groups[i].second, expansion_term(job, groups[i].first));
  });
  return std::move(sum).counts_at_each_eps();
}

Enclosures enclosed_expansion(Job& job) {
  const PinnedGroups groups = pinned_groups(job, nullptr, &job.structure().down);
  const enclosed::Chances& chances = job.chances();
  return as_enclosures(sum_over_groups(job, groups, "expansion bound", [&](Pinned region) {
    if (region.in_control == 0) return pinned_chances(job, chances, region);
    const enclosed::Draws draws = draws_of(job, chances, region);
    std::vector<Wide> term(job.points());
    for (std::size_t point = 0; point < term.size(); ++point) {
      const long s = job.threshold(point, region.errors);
      if (job.threshold(point, region.errors - 1) < s) term[point] = draws.exactly(s);
    }
    return term;
  }));
}

}  // namespace overfit::combinatorial
