// The Rademacher complexity, bounded through Massart's lemma and Sauer's, plus McDiarmid's term.
#include <fmt/core.h>

#include "bounds/conditions.hpp"
#include "bounds/search.hpp"
#include "overfit/bounds/classical.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {

Enclosure iid_penalty(Train train, long capacity, const Rational& eta, long bits) {
  check_at_least("the training size", train.count, 1);
  if (capacity < 1 || capacity > train.count) {
    throw InputError(fmt::format("the capacity is {}; the i.i.d. bound needs 1 <= d <= n = {}",
                                 capacity, train.count));
  }
  check_eta(eta);
  const Enclosure two(2, bits);
  const Enclosure per_dimension(ratio(train.count, capacity), bits);
  return two * sqrt(two * (Enclosure(1, bits) + log(per_dimension)) / per_dimension) +
         sqrt(log(Enclosure(2 / eta, bits)) / (two * Enclosure(train.count, bits)));
}

Enclosure iid_excess_risk(Train train, long capacity, const Rational& eta, long bits) {
  return Enclosure(2, bits) * iid_penalty(train, capacity, eta, bits);
}

long iid_train_size(const Rational& eps, long capacity, const Rational& eta) {
  check_at_least("the capacity", capacity, 1);
  // ln(e n / d) / n rises up to n = d, and falls from there on.
  return least_size_of_falling(capacity, eps, [&](long size, long bits) {
    return iid_penalty(Train{size}, capacity, eta, bits);
  });
}

}  // namespace overfit
