// Each classifier may fail with probability eta p, so all together with at most eta.
#include "bounds/conditions.hpp"
#include "bounds/search.hpp"
#include "overfit/bounds/classical.hpp"

namespace overfit {

Enclosure occam_penalty(Train train, const Rational& prior, const Rational& eta, long bits) {
  check_at_least("the training size", train.count, 1);
  check_prior_mass(prior);
  check_eta(eta);
  return sqrt(log(Enclosure(3 / (2 * eta * prior), bits)) / Enclosure(train.count, bits));
}

long occam_train_size(const Rational& eps, const Rational& prior, const Rational& eta) {
  return least_size_of_falling(
      1, eps, [&](long size, long bits) { return occam_penalty(Train{size}, prior, eta, bits); });
}

}  // namespace overfit
