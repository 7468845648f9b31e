// The Clopper-Pearson interval without floating point. A binomial tail is its first term, from
// Arb, times a sum of ratios, in fixed point and rounded up.
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>

#include "counting/sample/intervals.hpp"
#include "counting/sample/sample.hpp"
#include "exact/flint.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

__extension__ using DoubleWord = unsigned __int128;

Enclosure log_of_factorial(long n) {
  auto ball = std::make_shared<Enclosure::Ball>();
  arb_set_si(ball->value, n + 1);
  arb_lgamma(ball->value, ball->value, ball->bits);
  return Enclosure(std::move(ball));
}

/// An upper bound on P[X >= x] / P[X = x] for X ~ Binomial(n, p), given 0 < p <= x / n.
Rational tail_over_mass(long x, long n, const Rational& p) {
  if (x == n) return 1;
  // P[X = j + 1] / P[X = j], which is below 1 from j = x on, and falls.
  const auto step = [&](long j) -> Rational { return ratio(n - j, j + 1) * p / (1 - p); };
  constexpr unsigned point = 62;
  constexpr std::uint64_t negligible = std::uint64_t{1} << 30U;
  const std::uint64_t first_step = ceil(Rational(step(x) << point)).get_ui();

  std::uint64_t term = std::uint64_t{1} << point;
  DoubleWord sum = 0;
  long j = x;
  for (; j < n && term > negligible; ++j) {
    sum += term;
    // step(j) = step(x) (n - j) / (n - x) (x + 1) / (j + 1). Each "+ 1" rounds up.
    std::uint64_t factor = DoubleWord{first_step} * (n - j) / (n - x) + 1;
    factor = DoubleWord{factor} * (x + 1) / (j + 1) + 1;
    term = (DoubleWord{term} * factor >> point) + 1;
  }
  const Integer summed =
      (Integer(static_cast<std::uint64_t>(sum >> 64U)) << 64) + static_cast<std::uint64_t>(sum);
  // A geometric series bounds the terms that are left.
  return (summed + term / (1 - step(j))) >> point;
}

/// A p at which P[X >= x] <= risk is proved. It is found by Newton's method on ln P[X >= x] as a
/// function of ln p, which is concave and has the slope x P[X = x] / P[X >= x].
Rational lowest_plausible(long x, long n, const Enclosure& log_choices, const Enclosure& log_risk) {
  if (x == 0) return 0;
  const Rational margin = Rational(1) >> 21;
  Rational proved = 0;
  Rational p = ratio(x, n);
  for (int round = 0; round < 100; ++round) {
    const Enclosure sum(tail_over_mass(x, n, p));
    Enclosure log_tail = log_choices + Enclosure(x) * log(Enclosure(p)) + log(sum);
    if (x < n) log_tail = log_tail + Enclosure(n - x) * log(Enclosure(1 - p));
    const Enclosure room = log_risk - log_tail;
    if (room.lower() >= 0) {
      proved = std::max(proved, p);
      if (room.upper() <= 2 * margin) break;
    }
    const Enclosure next = Enclosure(p) * exp((room - Enclosure(margin)) * sum / Enclosure(x));
    p = std::min(Enclosure(next.lower(), 96).lower(), ratio(x, n));
  }
  return proved;
}

}  // namespace

void check_confidence(const Rational& confidence) {
  if (sgn(confidence) <= 0 || confidence >= 1) {
    throw InputError(Note("confidence_out_of_range",
                          "confidence {confidence}: must be above 0 and below 1",
                          {{"confidence", to_decimal(confidence, 6)}}));
  }
}

Estimate estimate_probability(long successes, long samples, const Rational& confidence) {
  check_confidence(confidence);
  check_samples(samples);
  if (successes < 0 || successes > samples) {
    throw InputError(fmt::format("{} samples cannot have {} successes", samples, successes));
  }
  const long failures = samples - successes;
  const Enclosure log_choices =
      log_of_factorial(samples) - log_of_factorial(successes) - log_of_factorial(failures);
  const Enclosure log_risk = log(Enclosure((1 - confidence) / 2));
  return {ratio(successes, samples), lowest_plausible(successes, samples, log_choices, log_risk),
          1 - lowest_plausible(failures, samples, log_choices, log_risk), confidence};
}

// Among the samples in the outer event, each is in the inner one with probability 1 / ratio.
std::optional<Estimate> estimate_nested_ratio(long outer, long inner, const Rational& confidence) {
  check_confidence(confidence);
  if (inner == 0 && outer >= 0) return std::nullopt;
  const Estimate share = estimate_probability(inner, outer, confidence);
  if (share.lower == 0) return std::nullopt;
  return Estimate{1 / share.value, 1 / share.upper, 1 / share.lower, confidence};
}

}  // namespace overfit
