// De Caen's bound, which is Cauchy-Schwarz on the number of events that happen.
#include "bounds/combinatorial/enclosed/pair_chances.hpp"
#include "bounds/combinatorial/shared/pairs.hpp"

namespace overfit::combinatorial {
namespace {

Rational decaen_term(const Integer& own, const Integer& shared) { return ratio(own * own, shared); }

}  // namespace

Counts decaen(Job& job) { return sum_of_overlap_terms(job, Event::overfits, decaen_term); }

Counts decaen_erm(Job& job) {
  return sum_of_overlap_terms(job, Event::makes_erm_overfit, decaen_term);
}

Enclosures enclosed_decaen(Job& job) {
  return PairChances::of(job, Event::overfits).sum_of_terms(job, decaen_term);
}

Enclosures enclosed_decaen_erm(Job& job) {
  return PairChances::of(job, Event::makes_erm_overfit).sum_of_terms(job, decaen_term);
}

}  // namespace overfit::combinatorial
