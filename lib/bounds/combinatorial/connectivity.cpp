// The connectivity bound. The column that overfits most has Up(a) in training and Dn(a) in control,
// so N U <= sum of T(m, u, d).
#include "bounds/combinatorial/enclosed/sums.hpp"
#include "bounds/combinatorial/shared/terms.hpp"

namespace overfit::combinatorial {

Counts connectivity(Job& job) {
  const FamilyStructure& family = job.structure();
  TermSum sum(job);
  add_pinned_terms(job, pinned_groups(job, &family.up, &family.down), "connectivity bound", sum);
  Counts counts = std::move(sum).counts();
  const Rule& rule = job.options().rule;
  if (is_discrepancy(rule)) return counts;
  counts.chosen.clear();
  // No ERM errs more in control than the column that overfits most, but another rule may.
  if (!is_erm(rule)) counts.control_errors.reset();
  return counts;
}

Enclosures enclosed_connectivity(Job& job) {
  const FamilyStructure& family = job.structure();
  Enclosures sum =
      enclose_pinned_terms(job, pinned_groups(job, &family.up, &family.down), "connectivity bound");
  if (!is_erm(job.options().rule) && !is_discrepancy(job.options().rule)) sum.ccv = {};
  return sum;
}

}  // namespace overfit::combinatorial
