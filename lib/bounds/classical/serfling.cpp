// Sampling without replacement. Either part can be taken for the sample, and the larger is better.
#include <fmt/core.h>

#include <algorithm>

#include "bounds/conditions.hpp"
#include "bounds/decide.hpp"
#include "bounds/search.hpp"
#include "overfit/bounds/classical.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

long larger_part(Split split) { return std::max(split.train(), split.control()); }

/// l k M / (L over).
Rational decay_rate(Split split, long over) {
  return ratio(Integer(split.train()) * split.control() * larger_part(split),
               Integer(split.objects()) * over);
}

Rational serfling_rate(Split split) { return decay_rate(split, larger_part(split) + 1); }

Enclosure tail_at_rate(const Rational& rate, const Rational& eps, long bits) {
  if (eps < 0) {
    throw InputError(
        fmt::format("eps is {}; an exponential bound needs eps >= 0", brief_text(eps)));
  }
  if (constexpr long limit = 1'000'000; eps > limit) {
    throw LimitError(fmt::format("eps = {} is past the limit of {}; delta lies in [-1, 1]",
                                 brief_text(eps), limit));
  }
  return exp(Enclosure(-2 * eps * eps * rate, bits));
}

Enclosure penalty_at_rate(const Rational& rate, const Integer& count, const Rational& eta,
                          long bits) {
  check_at_least("the number of classifiers", count, 1);
  check_eta(eta);
  return sqrt(log_of(count / eta, bits) / Enclosure(2 * rate, bits));
}

}  // namespace

Enclosure serfling_bound(Split split, const Rational& eps, long bits) {
  return tail_at_rate(serfling_rate(split), eps, bits);
}

Enclosure hoeffding_bound(Split split, const Rational& eps, long bits) {
  return tail_at_rate(decay_rate(split, split.objects()), eps, bits);
}

Enclosure serfling_penalty(Split split, const Integer& count, const Rational& eta, long bits) {
  return penalty_at_rate(serfling_rate(split), count, eta, bits);
}

long serfling_train_size(const Rational& eps, const Integer& count, const Rational& eta,
                         std::optional<Control> control) {
  check_wanted_eps(eps);
  if (control) {
    check_at_least("the control size", control->count, 1);
    // The rate rises with l, towards k.
    const Real infimum = [&](long bits) {
      return penalty_at_rate(control->count, count, eta, bits);
    };
    if (!is_below(infimum, eps)) {
      throw InputError(fmt::format(
          "no training size gives eps = {}: with a control size of {} the penalty stays above {}",
          brief_text(eps), control->count,
          to_decimal(infimum(Enclosure::default_bits), 6, Rounding::down)));
    }
  }
  return least_size_of_falling(1, eps, [&](long size, long bits) {
    return serfling_penalty({Train{size}, control.value_or(Control{size})}, count, eta, bits);
  });
}

}  // namespace overfit
