#include "overfit/exact/error.hpp"
#include "overfit/formulas/formulas.hpp"

namespace overfit {
namespace {

Integer raised(const Integer& base, long exponent) {
  Integer power;
  mpz_pow_ui(power.get_mpz_t(), base.get_mpz_t(), exponent);
  return power;
}

Integer product_at(const std::vector<Formula::Factor>& factors, Split split) {
  Integer product = 1;
  for (const Formula::Factor& factor : factors) {
    Integer sum;
    for (const Formula::Term& term : factor.terms) {
      sum += term.coefficient * raised(split.train(), term.train_power) *
             raised(split.control(), term.control_power);
    }
    product *= raised(sum, factor.power);
  }
  return product;
}

}  // namespace

Rational Formula::at(Split split) const {
  if (split.objects() < least_objects) {
    throw InputError(Note("out_of_range",
                          "the formula holds for l + k >= {least}, and not for {value}",
                          {{"least", least_objects}, {"value", split.objects()}}));
  }
  return coefficient * ratio(product_at(numerator, split), product_at(denominator, split));
}

}  // namespace overfit
