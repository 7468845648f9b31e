#include <cmath>

#include "overfit/bounds/classical.hpp"
#include "overfit/graph/family_graph.hpp"
#include "support/expect_error.hpp"
#include "support/property.hpp"
#include "support/reference.hpp"

namespace overfit {
namespace {

using test::draw;

const Rational five_percent = ratio(1, 20);

Rational plain_tail(long train, long control, long errors, long seen) {
  Integer ways;
  for (long s = 0; s <= seen; ++s) {
    ways += reference::choose(errors, s) * reference::choose(train + control - errors, train - s);
  }
  return ratio(ways, reference::choose(train + control, train));
}

long plain_control_errors(long train, long control, long seen, const Rational& level) {
  long most = 0;
  while (most < control && plain_tail(train, control, seen + most + 1, seen) > level) ++most;
  return most;
}

Rational plain_inverted_risk(long train, long seen, long ghost, long capacity,
                             const Rational& eta) {
  Integer growth;
  for (long i = 0; i <= capacity; ++i) growth += reference::choose(train + ghost, i);
  return ratio(std::max(1L, plain_control_errors(train, ghost, seen, eta / (4 * growth))), ghost);
}

double middle(const Enclosure& value) { return value.lower().get_d(); }

TEST(ClassicalBounds, PenaltiesFollowTheirFormulas) {
  const Train train{1000};
  EXPECT_NEAR(middle(finite_penalty(train, 92, five_percent)), std::sqrt(std::log(92 * 30) / 1000),
              1e-14);
  EXPECT_NEAR(middle(capacity_penalty(train, 7, five_percent)),
              std::sqrt((7 * std::log(2000 * M_E / 7) + std::log(45)) / 1000), 1e-14);
  EXPECT_NEAR(middle(capacity_penalty(train, 0, five_percent)), std::sqrt(std::log(45) / 1000),
              1e-14);
  EXPECT_NEAR(
      middle(iid_excess_risk(train, 7, five_percent)),
      4 * std::sqrt(14 * std::log(1000 * M_E / 7) / 1000) + 2 * std::sqrt(std::log(40) / 2000),
      1e-14);
  const Split split(Train{100}, Control{10});
  EXPECT_NEAR(middle(serfling_bound(split, ratio(1, 5))), std::exp(-0.08 * 1000 / 110 * 100 / 101),
              1e-14);
  EXPECT_NEAR(middle(hoeffding_bound(split, ratio(1, 5))), std::exp(-0.08 * 100000 / 12100), 1e-14);
  EXPECT_NEAR(middle(serfling_bound(split, serfling_penalty(split, 4, five_percent).lower())),
              1.0 / 80, 1e-14);
}

TEST(ClassicalBounds, LieAboveTheExactTail) {
  test::for_all(100, [] {
    const Split split = test::draw_split(draw(2, 30));
    const long errors = draw(0, split.objects());
    const Rational eps = ratio(draw(0, 20), 20);
    const Enclosure serfling = serfling_bound(split, eps);
    EXPECT_LE(reference::single_overfitting(split, errors, eps), serfling.lower());
    EXPECT_LE(serfling.lower(), hoeffding_bound(split, eps).upper());

    const Split halves(Train{split.train()}, Control{split.train()});
    const Rational prior = ratio(1, draw(1, 9));
    const Rational eta = ratio(draw(1, 9), 10);
    const Rational penalty = occam_penalty(Train{halves.train()}, prior, eta).lower();
    EXPECT_LE(reference::single_overfitting(halves, draw(0, halves.objects()), penalty),
              eta * prior);
  });
}

TEST(ClassicalBounds, SauersRelaxationsLieAboveTheSum) {
  for (long objects = 1; objects <= 25; ++objects) {
    for (long h = 1; h <= objects; ++h) {
      const Integer sum = sauer_sum(objects, h);
      EXPECT_LE(sum, sauer_exponential_bound(Objects{objects}, h).lower());
      EXPECT_TRUE(objects < h + 2 || sum <= sauer_factorial_bound(Objects{objects}, h));
      EXPECT_EQ(least_capacity(Objects{objects}, sum), h);
      EXPECT_EQ(least_capacity(Objects{objects}, sauer_sum(objects, h - 1) + 1), h);
    }
  }
  EXPECT_EQ(sauer_factorial_bound(Objects{10}, 3), 250);
  EXPECT_EQ(least_capacity(Objects{1}, 1), 0);
}

TEST(ClassicalBounds, ASizeIsTheFirstThatWillDo) {
  test::for_all(40, [] {
    const Rational eps = ratio(draw(8, 60), 20);
    const Rational eta = ratio(draw(1, 19), 20);
    const long h = draw(1, 12);
    const auto first = [&](long size, const auto& penalty) {
      while (penalty(Train{size}).lower() > eps) ++size;
      return size;
    };
    EXPECT_EQ(finite_train_size(eps, h, eta),
              first(1, [&](Train l) { return finite_penalty(l, h, eta); }));
    EXPECT_EQ(capacity_train_size(eps, h, eta),
              first((h + 1) / 2, [&](Train l) { return capacity_penalty(l, h, eta); }));
    EXPECT_EQ(serfling_train_size(eps, h, eta, Control{50}), first(1, [&](Train l) {
                return serfling_penalty({l, Control{50}}, h, eta);
              }));
  });
  EXPECT_EQ(iid_train_size(1, 1, five_percent), 60);
  EXPECT_EQ(iid_train_size(1, 10, five_percent), 438);
  EXPECT_EQ(iid_train_size(ratio(1, 2), 10, five_percent), 2317);
}

TEST(ClassicalBounds, ANearTieRaisesThePrecision) {
  const Enclosure penalty = finite_penalty(Train{777}, 92, five_percent, 2000);
  EXPECT_EQ(finite_train_size(penalty.upper(), 92, five_percent), 777);
  EXPECT_EQ(finite_train_size(penalty.lower(), 92, five_percent), 778);
}

TEST(ExactOccam, EqualsTheDefinitionAlsoAtATie) {
  test::for_all(200, [] {
    const Split split = test::draw_split(draw(2, 40));
    const long seen = draw(0, split.train());
    Rational level = plain_tail(split.train(), split.control(), draw(0, split.objects()), seen);
    if (level == 0 || level == 1 || draw(0, 1) == 0) level = ratio(draw(1, 99), 100 * draw(1, 50));
    EXPECT_EQ(occam_control_errors(split, seen, 1, level),
              plain_control_errors(split.train(), split.control(), seen, level));
  });
  EXPECT_EQ(occam_control_errors({Train{100}, Control{100}}, 10, ratio(1, 100), five_percent), 29);
}

TEST(ExactOccam, TheSizeIsTheFirstToothThatWillDo) {
  test::for_all(40, [] {
    const Rational eps = ratio(draw(6, 20), 20);
    const Rational prior = ratio(1, draw(1, 30));
    OccamSizeOptions options{.train_error_rate = ratio(draw(0, 10), 10)};
    if (draw(0, 1) == 1) options.control = draw(60, 90);
    const auto will_do = [&](long size) {
      const Split split(Train{size}, Control{options.control.value_or(size)});
      const long seen = floor(options.train_error_rate * size).get_si();
      const long most = occam_control_errors(split, seen, prior, five_percent);
      return reference::delta(split, seen + most, seen) <= eps;
    };
    long size = 1;
    while (!will_do(size)) ++size;
    EXPECT_EQ(exact_occam_train_size(eps, prior, five_percent, options), size);
  });
}

TEST(TailInversion, FiftyErrorsOnAThousandObjects) {
  const TailInversion bound =
      tail_inversion_bound(Train{1000}, 50, 10, five_percent, {.ghost = 4000});
  EXPECT_EQ(bound.risk, ratio(762, 4000));
  EXPECT_EQ(bound.marked, 813);
}

TEST(TailInversion, EqualsTheDefinition) {
  test::for_all(100, [] {
    const long train = draw(1, 30);
    const long seen = draw(0, train);
    const long ghost = draw(1, 30);
    const long capacity = draw(0, 1) == 0 ? draw(0, 3) : draw(0, 70);
    const Rational eta = ratio(draw(1, 9), 10);
    EXPECT_EQ(tail_inversion_bound(Train{train}, seen, capacity, eta, {.ghost = ghost}).risk,
              plain_inverted_risk(train, seen, ghost, capacity, eta));
  });
}

TEST(TailInversion, TheSearchFindsTheFirstOfTheBestGhosts) {
  test::for_all(12, [] {
    const Train train{draw(1, 16)};
    const long seen = draw(0, train.count) / draw(1, 4);
    const long capacity = draw(0, 3);
    TailInversion best{.risk = 2};
    for (long ghost = 1; ghost <= 15 * train.count; ++ghost) {
      const auto bound =
          tail_inversion_bound(train, seen, capacity, five_percent, {.ghost = ghost});
      if (bound.risk < best.risk) best = bound;
    }
    const TailInversion found = tail_inversion_bound(train, seen, capacity, five_percent);
    EXPECT_EQ(found.ghost, best.ghost);
    EXPECT_EQ(found.risk, best.risk);
  });
}

TEST(TailInversion, TheSizeIsTheFirstToothThatWillDo) {
  test::for_all(10, [] {
    const Rational eps = ratio(draw(8, 19), 20);
    const Rational rate = ratio(draw(0, 5), 10);
    const long capacity = draw(0, 1);
    TailInversionOptions options;
    if (draw(0, 1) == 1) options.ghost = draw(80, 120);
    const auto will_do = [&](long size) {
      const long seen = floor(rate * size).get_si();
      return tail_inversion_bound(Train{size}, seen, capacity, five_percent, options).risk <=
             eps + ratio(seen, size);
    };
    long size = 1;
    while (!will_do(size)) ++size;
    EXPECT_EQ(tail_inversion_train_size(eps, rate, capacity, five_percent, options), size);
  });
}

TEST(ClassicalBounds, NameTheConditionThatFails) {
  const Split split(Train{3}, Control{4});
  EXPECT_ERROR(InputError, capacity_penalty(Train{10}, 21, five_percent), "h <= 2 l = 20");
  EXPECT_ERROR(InputError, finite_penalty(Train{10}, 5, 1), "0 < eta < 1");
  EXPECT_ERROR(InputError, finite_penalty(Train{10}, 0, five_percent), "classifiers is 0");
  EXPECT_ERROR(InputError, occam_penalty(Train{10}, 0, five_percent), "0 < p <= 1");
  EXPECT_ERROR(InputError, occam_control_errors(split, 4, 1, five_percent), "from 0 to l = 3");
  EXPECT_ERROR(InputError, iid_penalty(Train{10}, 11, five_percent), "1 <= d <= n");
  EXPECT_ERROR(InputError, sauer_factorial_bound(Objects{3}, 2), "L >= h + 2");
  EXPECT_ERROR(InputError, sauer_exponential_bound(Objects{3}, 4), "1 <= h <= L");
  EXPECT_ERROR(InputError, least_capacity(Objects{3}, 9), "2^L");
  EXPECT_ERROR(InputError, serfling_bound(split, -1), "eps >= 0");
  EXPECT_ERROR(InputError, serfling_train_size(five_percent, 1, five_percent, Control{9}),
               "stays above");
  EXPECT_ERROR(InputError, finite_train_size(0, 1, five_percent), "eps > 0");
  EXPECT_ERROR(LimitError, finite_train_size(parse_rational("1e-10"), 1, five_percent), "limit");
}

}  // namespace
}  // namespace overfit
