#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "io/write/summary.hpp"
#include "overfit/analysis/analyze.hpp"
#include "overfit/families/families.hpp"
#include "support/expect_error.hpp"
#include "support/property.hpp"
#include "support/reference.hpp"

namespace overfit {
namespace {

Rational overfitting_of(const ErrorMatrix& matrix, const Rule& rule, const Rational& eps) {
  return analyze(matrix, {.eps = {eps}, .rule = rule}).curve[0].overfitting.exact();
}

void expect_rungs_of_the_twin(const Analysis& analysis, const reference::Law& law) {
  const ErrorMatrix& matrix = analysis.matrix;
  const Split split = analysis.split;
  const reference::Law worst = reference::outcomes(matrix, split, "discrepancy");
  for (const CurvePoint& point : analysis.curve) {
    Rational sum;
    Rational largest;
    for (std::size_t a = 0; a < matrix.classifiers(); ++a) {
      sum += reference::single_overfitting(split, matrix.errors(a), point.eps);
    }
    for (long m = 0; m <= split.objects(); ++m) {
      largest = std::max(largest, reference::single_overfitting(split, m, point.eps));
    }
    EXPECT_EQ(point.overfitting.exact(), reference::overfitting(law, matrix, split, point.eps));
    EXPECT_EQ(point.uniform.exact(), reference::overfitting(worst, matrix, split, point.eps));
    EXPECT_EQ(point.union_bound.exact(), sum);
    EXPECT_EQ(point.vc.exact(), largest * matrix.classifiers());
    EXPECT_EQ(point.exponential.has_value(), split.train() == split.control());
    EXPECT_EQ(point.splitting.has_value(), point.overfitting.exact() != 0);
  }
}

TEST(Analyze, EqualsTheTwin) {
  test::for_all(60, [] {
    const Split split = test::draw_split(test::draw(2, 9));
    const ErrorMatrix matrix = test::draw_matrix(split.objects(), 12);
    const std::string& rule = reference::all_rules[test::draw(0, 4)];
    const Analysis analysis = analyze(matrix, {.train = split.train(), .rule = Rule::named(rule)});
    const reference::Law law = reference::outcomes(matrix, split, rule);
    expect_rungs_of_the_twin(analysis, law);

    Rational ccv;
    Rational mean;
    Rational regret;
    Rational best_chosen;
    const long least =
        std::ranges::min(reference::errors_on(matrix, std::vector(split.objects(), true)));
    std::vector<Rational> chosen(matrix.classifiers());
    for (const auto& [outcome, weight] : law) {
      const auto [column, s] = outcome;
      const Rational share = weight / split.partitions();
      ccv += share * (matrix.errors(column) - s) / split.control();
      mean += share * reference::delta(split, matrix.errors(column), s);
      chosen[column] += share;
      regret += share * (matrix.errors(column) - least) / split.objects();
      if (matrix.errors(column) == least) best_chosen += share;
    }
    EXPECT_EQ(analysis.ccv.exact(), ccv);
    EXPECT_EQ(analysis.regret.exact(), regret);
    EXPECT_EQ(analysis.best_chosen.exact(), best_chosen);
    EXPECT_EQ(analysis.mean_overfitting.exact(), mean);
    double perplexity = 1;
    for (std::size_t a = 0; a < chosen.size(); ++a) {
      EXPECT_EQ(analysis.chosen[a].exact(), chosen[a]);
      perplexity /= std::pow(chosen[a].get_d(), chosen[a].get_d());
    }
    EXPECT_NEAR(analysis.effective_classifiers.enclosure().lower().get_d(), perplexity, 1e-12);
  });
}

TEST(Analyze, TheTieRuleDecidesTheTenPoints) {
  const Rational eps(1, 5);
  EXPECT_EQ(overfitting_of(ten_points_matrix(), Rule::optimistic(), eps), 0);
  EXPECT_EQ(overfitting_of(ten_points_matrix(), Rule::random(), eps), ratio(20957653, 25945920));
  EXPECT_EQ(overfitting_of(ten_points_matrix(), Rule::pessimistic(), eps), ratio(251, 252));
}

TEST(Analyze, DroppingBadColumnsChangesTheAnswer) {
  const ErrorMatrix all = ten_points_matrix();
  const ErrorMatrix best = all.select({0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13});
  EXPECT_EQ(overfitting_of(best, Rule::pessimistic(), Rational(3, 5)), 0);
  EXPECT_EQ(overfitting_of(all, Rule::pessimistic(), Rational(3, 5)), ratio(156, 252));
}

TEST(Analyze, ARepeatedColumnGetsNoExtraShareOfATie) {
  EXPECT_EQ(overfitting_of(ErrorMatrix::from_columns({"00", "10", "10"}), Rule::random(), 1),
            Rational(1, 4));
}

TEST(Analyze, TheWorstErrorCountNeedNotBeHalf) {
  const CurvePoint point =
      analyze(ErrorMatrix::from_columns({"1100"}), {.eps = {Rational(1, 2)}}).curve[0];
  EXPECT_EQ(point.union_bound.exact(), Rational(1, 6));
  EXPECT_EQ(point.vc.exact(), Rational(1, 2));
}

TEST(Analyze, TakesEpsOutsideZeroToOne) {
  const auto curve = analyze(ten_points_matrix(), {.eps = {-2, 2}}).curve;
  EXPECT_EQ(curve[0].overfitting.exact(), 1);
  EXPECT_FALSE(curve[0].exponential.has_value());
  EXPECT_EQ(curve[1].vc.exact(), 0);
  EXPECT_EQ(to_decimal(curve[1].exponential, 6), "2.84439e-7");
  EXPECT_ERROR(LimitError, analyze(ten_points_matrix(), {.eps = {10'000'000}}), "limit");
}

TEST(Analyze, NotesAnEpsThatCameFromADouble) {
  EXPECT_THAT(analyze(ten_points_matrix(), {.eps = {0.4}}).notes,
              testing::ElementsAre(testing::Property(&Note::code, "eps_like_a_double")));
  EXPECT_THAT(analyze(ten_points_matrix(), {.eps = {0.25}}).notes, testing::IsEmpty());
}

TEST(Analyze, CountsOnlyWhatItIsAskedFor) {
  const Analysis half = analyze(ten_points_matrix(), {.scope = Scope::overfitting});
  EXPECT_TRUE(half.curve[0].overfitting.has_value());
  EXPECT_FALSE(half.curve[0].uniform.has_value());
  const Analysis none = analyze(ten_points_matrix(), {.scope = Scope::bounds});
  EXPECT_FALSE(none.ccv.has_value());
  EXPECT_EQ(none.curve[1].union_bound.exact(), ratio(8660, 252));
}

TEST(Losses, NameTheLargestFactorFirst) {
  const auto losses = losses_at(analyze(ten_points_matrix(), {.eps = {Rational(2, 5)}}).curve[0]);
  ASSERT_EQ(losses.size(), 4U);
  EXPECT_THAT(losses[0].step, testing::HasSubstr("similarity"));
  EXPECT_EQ(losses[0].factor.exact(), ratio(3470, 252));
  EXPECT_EQ(losses[3].factor.exact(), ratio(252, 218));
}

TEST(EpsGrid, IsTheAttainableValuesThinnedEvenly) {
  test::for_all(60, [] {
    const Split split = test::draw_split(test::draw(2, 60));
    std::set<Rational> attained;
    for (long s = 0; s <= split.train(); ++s) {
      for (long m = s; m <= s + split.control(); ++m)
        attained.insert(reference::delta(split, m, s));
    }
    attained.erase(attained.begin(), attained.lower_bound(0));
    EXPECT_EQ(attainable_eps(split), std::vector(attained.begin(), attained.end()));
    std::set<Rational> thinned;
    for (long i = 0; i <= 200; ++i) thinned.insert(*attained.lower_bound(ratio(i, 200)));
    if (attained.size() <= 201) thinned = attained;
    EXPECT_EQ(default_eps(split), std::vector(thinned.begin(), thinned.end()));
  });
  EXPECT_ERROR(LimitError, attainable_eps({Train{5000}, Control{5001}}), "limit");
}

}  // namespace
}  // namespace overfit
