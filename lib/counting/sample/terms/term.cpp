#include "counting/sample/terms/term.hpp"

#include <algorithm>
#include <bit>

namespace overfit::deep_tail {

Integer Tail::ways() const {
  Integer sum;
  for (UrnWalk terms = walk(); !terms.done(); terms.fall()) sum += terms.ways();
  return sum;
}

Tail Term::wrong_draws(long s) const {
  return {free.marked, duel.own, s, std::min(duel.other, free.drawn - s) + duel.lead};
}

Tail Term::right_draws(long s, long i) const {
  const long right = free.objects - free.marked;
  return {right, right - duel.other, free.drawn - s, free.drawn - s - i + duel.lead};
}

void for_each_summand(const Term& term, long s, const std::function<bool(const Integer&)>& take) {
  const long drawn = term.free.drawn - s;
  UrnWalk others = Tail{term.free.urn().plain(), term.duel.other, drawn, drawn}.walk();
  Integer enough_others;
  Integer summand;
  for (UrnWalk own = term.wrong_draws(s).walk(); !own.done(); own.fall()) {
    for (; !others.done() && own.taken() <= others.taken() + term.duel.lead; others.fall()) {
      enough_others += others.ways();
    }
    summand = own.ways() * enough_others;
    if (!take(summand)) return;
  }
}

Integer duelled_slice(const Term& term, long s) {
  Integer sum;
  for_each_summand(term, s, [&](const Integer& summand) {
    sum += summand;
    return true;
  });
  return sum;
}

long summand_cost(const Integer& partitions) {
  const long limbs = mpz_size(partitions.get_mpz_t());
  return 12 + 2 * limbs;
}

long summands_in(const Term& term, long s) {
  // Four binomials start the two walks. A product costs more than a step in a long number.
  const long limbs = term.free.objects / 64;
  const long product = 2 + std::min(limbs, 8L << std::bit_width<unsigned long>(limbs) / 2) / 16;
  return 20 + limbs + product * term.wrong_draws(s).length() +
         std::min(term.duel.other, term.free.drawn - s);
}

}  // namespace overfit::deep_tail
