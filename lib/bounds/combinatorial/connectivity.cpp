// The connectivity bound. The column that overfits most has Up(a) in training and Dn(a) in control,
// so N U <= sum of T(m, u, d).
#include "bounds/combinatorial/shared/terms.hpp"

namespace overfit::combinatorial {

BoundValues connectivity(Setup& setup) {
  const FamilyStructure& family = setup.structure();
  const Rule& rule = setup.options().rule;
  // No ERM errs more in control than the column that overfits most, but another rule may.
  return sum_of_terms(
      setup, pinned_groups(setup, &family.up, &family.down), "connectivity bound",
      {.ccv = is_erm(rule) || is_discrepancy(rule), .chosen = is_discrepancy(rule)});
}

}  // namespace overfit::combinatorial
