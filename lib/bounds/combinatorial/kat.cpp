// The bound of Kuai, Alajaji and Takahara: de Caen's, sharpened because the number of events that
// happen is whole.
#include "bounds/combinatorial/enclosed/pair_chances.hpp"
#include "bounds/combinatorial/shared/pairs.hpp"

namespace overfit::combinatorial {

Rational kat_term(const Integer& own, const Integer& shared) {
  const Integer f = shared / own;
  return ratio((2 * f + 1) * own - shared, f * (f + 1));
}

Counts kat(Job& job) { return sum_of_overlap_terms(job, Event::overfits, kat_term); }

Counts kat_erm(Job& job) { return sum_of_overlap_terms(job, Event::makes_erm_overfit, kat_term); }

Enclosures enclosed_kat(Job& job) {
  return PairChances::of(job, Event::overfits).sum_of_terms(job, kat_term);
}

Enclosures enclosed_kat_erm(Job& job) {
  return PairChances::of(job, Event::makes_erm_overfit).sum_of_terms(job, kat_term);
}

}  // namespace overfit::combinatorial
