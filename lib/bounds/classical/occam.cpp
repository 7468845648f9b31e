// Each classifier may fail with probability eta p, so all together with at most eta.
#include <algorithm>

#include "bounds/classical/rare_tail.hpp"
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

namespace {

// D (3/2) exp(-eps^2 l) = eta, solved for eps: Occam's razor with the uniform prior.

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

namespace {

// Occam's razor with the hypergeometric tail itself in the place of its exponential bound.

RareLevel occam_level(const Rational& prior, const Rational& eta) {
  check_prior_mass(prior);
  check_eta(eta);
  return rare_level(eta * prior);
}

}  // namespace

long occam_control_errors(Split split, long train_errors, const Rational& prior,
                          const Rational& eta) {
  check_train_errors(split.train(), train_errors);
  return most_control_errors(split, train_errors, occam_level(prior, eta), {0, split.control(), 0});
}

long exact_occam_train_size(const Rational& eps, const Rational& prior, const Rational& eta,
                            const OccamSizeOptions& options) {
  const RareLevel level = occam_level(prior, eta);
  const Rational& rate = options.train_error_rate;
  check_train_error_rate(rate);
  // Each argument of the tail is taken from the end of [a, b] that makes it least.
  return least_size_of_any(1'000'000'000, eps, options.run, [&](long a, long b) {
    const Split kindest(Train{b}, Control{options.control.value_or(a)});
    const long control = options.control.value_or(b);
    const Rational allowed_rate = eps + std::min(rate, ratio(floor(rate * b), a));
    return allowed_rate >= 1 || rules_out_more(kindest, floor(rate * a).get_si(),
                                               floor(allowed_rate * control).get_si(), level);
  });
}

}  // namespace overfit
