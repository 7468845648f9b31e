#include <gtest/gtest.h>
#include <mpfr.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "counting/sample/intervals.hpp"
#include "support/expect_error.hpp"
#include "support/property.hpp"
#include "support/reference.hpp"

namespace overfit {
namespace {

Integer integer_power(const Integer& base, long exponent) {
  Integer power;
  mpz_pow_ui(power.get_mpz_t(), base.get_mpz_t(), exponent);
  return power;
}

/// P[first <= X <= last] for X ~ Binomial(n, p).
Rational binomial_share(long n, const Rational& p, long first, long last) {
  Integer sum;
  for (long j = first; j <= last; ++j) {
    sum += reference::choose(n, j) * integer_power(p.get_num(), j) *
           integer_power(p.get_den() - p.get_num(), n - j);
  }
  return ratio(sum, integer_power(p.get_den(), n));
}

/// P[X >= x] for p <= x / n, summed term by term in 256 bits.
Rational long_binomial_tail(long n, const Rational& p, long x) {
  mpfr_t mass;
  mpfr_t part;
  mpfr_inits2(256, mass, part, nullptr);
  mpfr_set_zero(mass, 1);
  for (const auto& [of, sign] : {std::pair(n, 1), {x, -1}, {n - x, -1}}) {
    mpfr_set_si(part, of + 1, MPFR_RNDN);
    mpfr_lngamma(part, part, MPFR_RNDN);
    mpfr_mul_si(part, part, sign, MPFR_RNDN);
    mpfr_add(mass, mass, part, MPFR_RNDN);
  }
  for (const auto& [chance, times] : {std::pair(p, x), {1 - p, n - x}}) {
    mpfr_set_q(part, chance.get_mpq_t(), MPFR_RNDN);
    mpfr_log(part, part, MPFR_RNDN);
    mpfr_mul_si(part, part, times, MPFR_RNDN);
    mpfr_add(mass, mass, part, MPFR_RNDN);
  }
  mpfr_exp(mass, mass, MPFR_RNDN);
  mpf_class term(0, 256);
  mpfr_get_f(term.get_mpf_t(), mass, MPFR_RNDN);
  mpfr_clears(mass, part, nullptr);

  const mpf_class odds(p / (1 - p), 256);
  mpf_class sum(0, 256);
  for (long j = x; term > 1e-20; ++j) {
    sum += term;
    term *= odds;
    term *= n - j;
    term /= j + 1;
  }
  return Rational(sum);
}

void expect_just_below(const Rational& tail, const Rational& confidence) {
  const Rational risk = (1 - confidence) / 2;
  EXPECT_LE(tail, risk);
  EXPECT_GE(tail, risk * ratio(999'999, 1'000'000));
}

TEST(ClopperPearson, EndsLeaveTheStatedExactTails) {
  test::for_all(150, [] {
    const long n = test::draw(1, 50);
    const long x = test::draw(0, n);
    const std::vector<Rational> levels{ratio(999, 1000), ratio(1, 1000), ratio(19, 20),
                                       1 - (Rational(1) >> 300)};
    const Rational& confidence = levels[test::draw(0, 3)];
    const Estimate estimate = estimate_probability(x, n, confidence);
    EXPECT_EQ(estimate.value, ratio(x, n));
    EXPECT_EQ(estimate.lower == 0, x == 0);
    EXPECT_EQ(estimate.upper == 1, x == n);
    if (x > 0) expect_just_below(binomial_share(n, estimate.lower, x, n), confidence);
    if (x < n) expect_just_below(binomial_share(n, estimate.upper, 0, x), confidence);
  });
}

TEST(ClopperPearson, StaysAccurateForManySamples) {
  const Rational confidence = ratio(999, 1000);
  for (const auto& [x, n] : {std::pair(1L, 1'000'000L),
                             {400'000, 1'000'000},
                             {3, 1'000'000'000'000},
                             {100'000'000, 10'000'000'000}}) {
    const Estimate estimate = estimate_probability(x, n, confidence);
    expect_just_below(long_binomial_tail(n, estimate.lower, x), confidence);
    expect_just_below(long_binomial_tail(n, 1 - estimate.upper, n - x), confidence);
  }
}

/// The least chance, over a grid of p, that the interval for X ~ Binomial(n, p) holds truth(p).
template <typename Interval, typename Truth>
Rational least_coverage(long n, Interval interval, Truth truth) {
  std::vector<Estimate> estimates;
  for (long x = 0; x <= n; ++x) estimates.push_back(interval(x));
  Rational least = 1;
  for (long percent = 1; percent < 100; percent += percent < 9 ? 1 : 7) {
    const Rational p = ratio(percent, 100);
    const Enclosure value(truth(p));
    Rational coverage;
    for (long x = 0; x <= n; ++x) {
      if (estimates[x].lower <= value.lower() && value.upper() <= estimates[x].upper) {
        coverage += binomial_share(n, p, x, x);
      }
    }
    least = std::min(least, coverage);
  }
  return least;
}

TEST(Intervals, HaveTheirExactCoverage) {
  const long n = 120;
  const Rational confidence = ratio(9, 10);
  const auto itself = [](const Rational& p) { return p; };
  const auto probability = [&](long x) { return estimate_probability(x, n, confidence); };
  EXPECT_GE(least_coverage(n, probability, itself), confidence);
  const auto mean = [&](long x) { return estimate_mean({{0, n - x}, {1, x}}, 0, 1, confidence); };
  EXPECT_GE(least_coverage(n, mean, itself), confidence);

  const ErrorMatrix matrix = ErrorMatrix::from_columns({"10", "01"});
  const auto entropy = [&](long x) {
    const OutcomeLaw law(matrix, {Train{1}, Control{1}}, {{0, 0, x}, {1, 0, n - x}},
                         {.samples = n});
    return estimate_exp_entropy(law, confidence);
  };
  const auto true_entropy = [](const Rational& p) {
    return exp(-(Enclosure(p) * log(Enclosure(p)) + Enclosure(1 - p) * log(Enclosure(1 - p))));
  };
  EXPECT_GE(least_coverage(n, entropy, true_entropy), confidence);
  EXPECT_EQ(to_decimal(entropy(n / 2).value, 6), "2.00000");
  EXPECT_LT(entropy(0).upper, 2);
}

TEST(Intervals, MeanOfLargeVarianceFollowsTheEmpiricalBernsteinFormula) {
  // V = 10^6 / 999999 and ln(4 / 0.01) = 5.99146: 0.0034616 for the variance, 0.0001398 for the
  // range.
  const Estimate estimate = estimate_mean({{1, 500'000}, {3, 500'000}}, -2, 8, ratio(99, 100));
  EXPECT_EQ(estimate.value, 2);
  EXPECT_EQ(to_decimal(estimate.upper, 6), "2.00360");
  EXPECT_EQ(estimate.lower, 4 - estimate.upper);
  EXPECT_EQ(estimate_mean({{1, 1}}, -2, 8, ratio(1, 2)).upper, 8);
}

TEST(Intervals, MeanOfSmallVarianceIsNearlyAsNarrowAsAnyCanBe) {
  // A share of ln(2000) / 1000 = 0.0076 at either end of the range may have gone unseen.
  const Estimate estimate = estimate_mean({{0, 500}, {ratio(1, 40), 500}}, -1, 1, ratio(999, 1000));
  for (const Rational& radius :
       {Rational(estimate.value - estimate.lower), Rational(estimate.upper - estimate.value)}) {
    EXPECT_GT(radius, ratio(75, 10'000));
    EXPECT_LT(radius, ratio(110, 10'000));
  }
}

/// Whether a bet against the mean `m` of values >= 0, played out sample by sample, wins its goal.
bool some_bet_wins(const std::map<Rational, long>& histogram, const Rational& m,
                   const Rational& confidence) {
  const std::vector<std::pair<Rational, long>> stakes_and_goals{
      {ratio(31, 32), 16}, {ratio(2, 3), 32}, {ratio(1, 3), 64}, {ratio(1, 8), 64}};
  return std::ranges::any_of(stakes_and_goals, [&](const auto& bet) {
    Rational wealth = 1;
    for (const auto& [x, count] : histogram) {
      const Rational gain = 1 - bet.first + bet.first * x / m;
      wealth *= ratio(integer_power(gain.get_num(), count), integer_power(gain.get_den(), count));
    }
    return wealth * (1 - confidence) >= bet.second;
  });
}

TEST(Intervals, EachEndOfAMeanIsBernsteinsOrIsWonByABet) {
  long won = 0;
  test::for_all(60, [&] {
    const Rational confidence = ratio(test::draw(500, 999), 1000);
    const long first = test::draw(0, 90);
    std::map<Rational, long> histogram{{ratio(test::draw(0, 100), 100), test::draw(0, 2)}};
    for (int i = 0; i < 3; ++i)
      histogram[ratio(first + test::draw(0, 10), 100)] += test::draw(1, 90);
    const Estimate estimate = estimate_mean(histogram, 0, 1, confidence);

    std::map<Rational, long> mirrored;
    double n = 0;
    double squares = 0;
    for (const auto& [x, count] : histogram) {
      mirrored[1 - x] = count;
      n += count;
      squares += count * std::pow(Rational(x - estimate.value).get_d(), 2);
    }
    const double log_term = std::log(4 / (1 - confidence.get_d()));
    const double bernstein =
        std::sqrt(2 * squares / (n - 1) * log_term / n) + 7 * log_term / (3 * (n - 1));
    const auto check = [&](const auto& values, const Rational& mean, const Rational& end) {
      const double radius = Rational(mean - end).get_d();
      EXPECT_LE(radius, bernstein + 1e-12);
      if (end == 0 || radius >= bernstein - 1e-12) return;
      EXPECT_TRUE(some_bet_wins(values, end, confidence));
      ++won;
    };
    check(histogram, estimate.value, estimate.lower);
    check(mirrored, 1 - estimate.value, 1 - estimate.upper);
  });
  EXPECT_GT(won, 30);
}

TEST(Intervals, MeanIsCoveredWhenARareValueHidesBehindASmallVariance) {
  const long n = 120;
  const Rational confidence = ratio(9, 10);
  const Rational usual = ratio(1, 50);
  for (const long rare : {-1, 1}) {
    const auto mean = [&](long x) {
      return estimate_mean({{usual, n - x}, {rare, x}}, -1, 1, confidence);
    };
    const auto truth = [&](const Rational& p) -> Rational { return (1 - p) * usual + p * rare; };
    EXPECT_GE(least_coverage(n, mean, truth), confidence);
  }
}

TEST(Intervals, NestedRatioInvertsTheShareOfTheInnerEvent) {
  const Rational confidence = ratio(19, 20);
  const Estimate estimate = estimate_nested_ratio(40, 10, confidence).value();
  EXPECT_EQ(estimate.value, 4);
  expect_just_below(binomial_share(40, 1 / estimate.upper, 10, 40), confidence);
  expect_just_below(binomial_share(40, 1 / estimate.lower, 0, 10), confidence);
  EXPECT_FALSE(estimate_nested_ratio(40, 0, confidence).has_value());
}

TEST(Intervals, RefuseImpossibleInput) {
  EXPECT_ERROR(InputError, estimate_probability(1, 2, 0), "confidence 0");
  EXPECT_ERROR(InputError, estimate_probability(3, 2, ratio(1, 2)), "cannot have 3 successes");
  EXPECT_ERROR(InputError, estimate_mean({{5, 1}}, 0, 1, ratio(1, 2)), "cannot be 5");
  const OutcomeLaw exact(ErrorMatrix::from_columns({"00"}), {Train{1}, Control{1}}, {{0, 0, 2}},
                         {});
  EXPECT_ERROR(InputError, estimate_exp_entropy(exact, ratio(1, 2)), "an exact law");
}

}  // namespace
}  // namespace overfit
