// The connectivity bound. The column that overfits most has Up(a) in training and Dn(a) in control,
// so N U <= sum of T(m, u, d).
#include "bounds/combinatorial/shared/terms.hpp"

namespace overfit::combinatorial {

Counts connectivity(Job& job) {
  const FamilyStructure& family = job.structure();
  TermSum sum(job);
  add_pinned_terms(job, pinned_groups(job, family.up, &family.down), "connectivity bound", sum);
  Counts counts = std::move(sum).counts();
  const Rule& rule = job.options().rule;
  if (rule.name() == Rule::discrepancy().name()) return counts;
  counts.chosen.clear();
  // No ERM errs more in control than the column that overfits most, but another rule may.
  if (!is_erm(rule)) counts.control_errors.reset();
  return counts;
}

}  // namespace overfit::combinatorial
