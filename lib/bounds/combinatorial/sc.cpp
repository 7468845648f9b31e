// The splitting and connectivity bound. Pessimistic ERM chooses a only if Up(a) is in training and
// Inf(a) in control, so N R <= sum of T(m, u, r).
#include "bounds/combinatorial/shared/terms.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit::combinatorial {

BoundValues sc(Setup& setup) {
  const FamilyStructure& family = setup.structure();
  const PinnedGroups groups = pinned_groups(setup, &family.up, &family.inferior);
  BoundValues values = sum_of_terms(setup, groups, "sc bound", Forms::for_erm(setup));
  if (setup.encloses() || is_pessimistic(setup.options().rule)) return values;

  // Another ERM may keep a in a tie with a + x, so only Inf(a) is pinned for q(a).
  values.chosen.resize(setup.columns());
  for (const auto& [region, columns] : groups) {
    setup.pulse();
    const Integer ways =
        binomial(setup.split().objects() - region.in_control, setup.split().train());
    const Rational chance = ratio(ways, setup.partitions());
    for (const std::size_t column : columns) values.chosen[column] = chance;
  }
  return values;
}

}  // namespace overfit::combinatorial
