// D (3/2) exp(-eps^2 l) = eta, solved for eps: Occam's razor with the uniform prior.
#include "bounds/conditions.hpp"
#include "overfit/bounds/classical.hpp"

namespace overfit {
namespace {

Rational uniform_mass(const Integer& count) {
  check_at_least("the number of classifiers", count, 1);
  return ratio(1, count);
}

}  // namespace

Enclosure finite_penalty(Train train, const Integer& count, const Rational& eta, long bits) {
  return occam_penalty(train, uniform_mass(count), eta, bits);
}

long finite_train_size(const Rational& eps, const Integer& count, const Rational& eta) {
  return occam_train_size(eps, uniform_mass(count), eta);
}

}  // namespace overfit
