#include <gtest/gtest.h>

#include <limits>

#include "exact/thresholds.hpp"
#include "overfit/exact/numbers.hpp"
#include "support/expect_error.hpp"
#include "support/property.hpp"
#include "support/reference.hpp"

namespace overfit {
namespace {

using reference::choose;

Rational chance(long objects, long train, long errors, const char* eps) {
  return overfitting_probability(Split(Objects{objects}, Train{train}), errors,
                                 parse_rational(eps));
}

TEST(Binomial, EqualsThePlainProduct) {
  for (long n = -1; n < 20; ++n) {
    for (long j = -1; j <= n + 1; ++j) EXPECT_EQ(binomial(n, j), choose(n, j));
  }
  EXPECT_EQ(binomial(1030, 515), choose(1030, 515));
  EXPECT_EQ(binomial(10'000'000'000, 2500), choose(10'000'000'000, 2500));
}

TEST(Binomial, RefusesAResultPastTheLimit) {
  EXPECT_ERROR(LimitError, binomial(1'000'000'000'000, 1'000'000'000), "limit");
}

TEST(Hypergeometric, MassAndTailsEqualSumsTermByTerm) {
  test::for_all(300, [] {
    const Split split = test::draw_split(test::draw(2, 60));
    const long m = test::draw(0, split.objects());
    Rational below;
    for (long s = -2; s <= split.train() + 2; ++s) {
      const Rational mass = ratio(choose(m, s) * choose(split.objects() - m, split.train() - s),
                                  choose(split.objects(), split.train()));
      below += mass;
      EXPECT_EQ(hypergeometric_mass(split, m, s), mass);
      EXPECT_EQ(hypergeometric_lower_tail(split, m, s), below);
      EXPECT_EQ(hypergeometric_upper_tail(split, m, s), 1 - below);
    }
  });
}

TEST(Hypergeometric, TakesAnyThreshold) {
  const Split split(Train{7}, Control{3});
  EXPECT_EQ(hypergeometric_lower_tail(split, 8, std::numeric_limits<long>::min()), 0);
  EXPECT_EQ(hypergeometric_lower_tail(split, 8, std::numeric_limits<long>::max()), 1);
  EXPECT_EQ(hypergeometric_mass(split, 8, std::numeric_limits<long>::min()), 0);
}

TEST(Hypergeometric, KeepsEveryDigitOfAFarTail) {
  const auto upper = [](long objects, long train, long errors, long at) {
    return to_decimal(hypergeometric_upper_tail({Objects{objects}, Train{train}}, errors, at));
  };
  EXPECT_EQ(upper(10'000'000'000, 10, 100'000, 9), "9.9955009148852603571e-51");
  EXPECT_EQ(upper(10'000'000, 50'000, 1'000'000, 10'000), "1.9041687522161394352e-973");
  EXPECT_EQ(upper(4'048'878'857, 79, 1'406'551'983, 0), "0.99999999999999772234");
}

TEST(Hypergeometric, RefusesImpossibleErrors) {
  const Split split(Train{5}, Control{5});
  EXPECT_ERROR(InputError, hypergeometric_mass(split, 11, 1), "11");
  EXPECT_ERROR(InputError, overfitting_threshold(split, -1, 0), "-1");
}

TEST(OverfittingProbability, CountsAnEpsThatIsAttained) {
  EXPECT_EQ(chance(40, 20, 1, "0.05"), ratio(1, 2));
  EXPECT_EQ(chance(40, 20, 1, "0.0500000000000000000000001"), 0);
  EXPECT_EQ(to_decimal(chance(200, 100, 51, "0.05"), 4), "0.2583");
}

TEST(OverfittingProbability, RoundsANegativeThresholdDown) { EXPECT_EQ(chance(4, 2, 1, "3/4"), 0); }

TEST(OverfittingProbability, AConstantColumnNeverDeviates) {
  for (const long errors : {0, 9}) {
    EXPECT_EQ(chance(9, 4, errors, "0"), 1);
    EXPECT_EQ(chance(9, 4, errors, "1e-50"), 0);
  }
}

TEST(OverfittingProbability, HoldsOutsideZeroToOne) {
  EXPECT_EQ(chance(8, 4, 4, "-1e40"), 1);
  EXPECT_EQ(chance(8, 4, 4, "-1/2"), ratio(69, 70));
  EXPECT_EQ(chance(8, 4, 4, "1e40"), 0);
}

TEST(TailWalk, GivesEveryTailAtOneEps) {
  test::for_all(300, [] {
    const Split split = test::draw_split(test::draw(2, 30));
    const long grid = 2 * split.train() * split.control();
    const Rational eps = ratio(test::draw(-grid - 2, grid + 2), grid);
    long visited = 0;
    for_each_overfitting_count(split, eps, [&](long m, const Integer& count) {
      EXPECT_EQ(m, visited++);
      EXPECT_EQ(ratio(count, split.partitions()), reference::single_overfitting(split, m, eps));
    });
    EXPECT_EQ(visited, split.objects() + 1);
  });
}

TEST(Split, NeedsAnObjectOnEachSide) {
  EXPECT_ERROR(InputError, Split(Objects{4}, Train{4}), "from 1 to 3");
  EXPECT_ERROR(InputError, Split(Objects{4}, Train{0}), "from 1 to 3");
  EXPECT_ERROR(InputError, Split(Objects{1}, Train{1}), "at least 2");
  EXPECT_ERROR(LimitError, Split(Train{Split::max_objects}, Control{1}), "limit");
}

}  // namespace
}  // namespace overfit
