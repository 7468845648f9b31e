#include <fmt/core.h>

#include <algorithm>

#include "counting/sample/intervals.hpp"
#include "counting/sample/sample.hpp"
#include "overfit/exact/enclosure.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

long samples_of(const OutcomeLaw& law) {
  if (law.is_exact()) throw InputError("an exact law has no confidence interval");
  const long samples = law.total().fits_slong_p() ? law.total().get_si() : 0;
  check_samples(samples);
  return samples;
}

}  // namespace

// Maurer and Pontil, "Empirical Bernstein bounds and sample variance penalization" (2009),
// Theorem 4, once for each side.
Estimate estimate_mean(const std::map<Rational, long>& histogram, const Rational& least,
                       const Rational& most, const Rational& confidence) {
  check_confidence(confidence);
  long n = 0;
  Rational sum;
  Rational squares;
  for (const auto& [value, count] : histogram) {
    if (count < 0 || value < least || value > most) {
      throw InputError(fmt::format("a variable in [{}, {}] cannot be {} in {} samples",
                                   least.get_str(), most.get_str(), value.get_str(), count));
    }
    n += count;
    sum += count * value;
    squares += count * value * value;
  }
  check_samples(n);
  const Rational mean = sum / n;
  if (n == 1) return {mean, least, most, confidence};
  const Rational variance = (squares - sum * mean) / (n - 1);
  const Enclosure log_term = log(Enclosure(4 / (1 - confidence)));
  const Rational radius = (sqrt(Enclosure(2 * variance / n) * log_term) +
                           Enclosure((most - least) * ratio(7, 3 * (n - 1))) * log_term)
                              .upper();
  return {mean, std::max<Rational>(least, mean - radius), std::min<Rational>(most, mean + radius),
          confidence};
}

// One sample moves the sample's entropy by at most (1 + ln n) / n, so McDiarmid's inequality bounds
// its distance from its mean. By Jensen's inequality, that mean is at most the true entropy, and
// short of it by at most ln(1 + (D - 1) / n).
Estimate estimate_exp_entropy(const OutcomeLaw& law, const Rational& confidence) {
  check_confidence(confidence);
  const long n = samples_of(law);
  Enclosure entropy{Rational(0)};
  for (const Rational& q : law.choice_probabilities()) {
    if (q > 0) entropy = entropy - Enclosure(q) * log(Enclosure(q));
  }
  const Enclosure radius = (Enclosure(1) + log(Enclosure(n))) *
                           sqrt(log(Enclosure(2 / (1 - confidence))) / Enclosure(2 * n));
  const Rational columns = law.matrix().classifiers();
  const auto possible = [&](const Rational& x) { return std::clamp(x, Rational(1), columns); };
  const Enclosure value = exp(entropy);
  return {possible((value.lower() + value.upper()) / 2), possible(exp(entropy - radius).lower()),
          possible(exp(entropy + radius).upper() * (1 + (columns - 1) / n)), confidence};
}

}  // namespace overfit
