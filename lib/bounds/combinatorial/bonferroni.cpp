// Inclusion and exclusion, stopped after the pairs. A column bears half of each of its pairs.
#include "bounds/combinatorial/enclosed/pair_chances.hpp"
#include "bounds/combinatorial/shared/pairs.hpp"

namespace overfit::combinatorial {
namespace {

Rational bonferroni_term(const Integer& own, const Integer& shared) {
  return ratio(3 * own - shared, 2);
}

}  // namespace

Counts bonferroni(Job& job) { return sum_of_overlap_terms(job, Event::overfits, bonferroni_term); }

Counts bonferroni_erm(Job& job) {
  return sum_of_overlap_terms(job, Event::makes_erm_overfit, bonferroni_term);
}

Enclosures enclosed_bonferroni(Job& job) {
  return PairChances::of(job, Event::overfits).sum_of_terms(job, bonferroni_term);
}

Enclosures enclosed_bonferroni_erm(Job& job) {
  return PairChances::of(job, Event::makes_erm_overfit).sum_of_terms(job, bonferroni_term);
}

}  // namespace overfit::combinatorial
