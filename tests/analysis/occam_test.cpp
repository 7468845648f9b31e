#include <cmath>
#include <set>

#include "overfit/analysis/analyze.hpp"
#include "overfit/bounds/classical.hpp"
#include "overfit/families/families.hpp"
#include "support/expect_error.hpp"
#include "support/property.hpp"
#include "support/reference.hpp"

namespace overfit {
namespace {

using test::draw;

double as_double(const Quantity& value) { return std::stod(to_decimal(value)); }

/// The least value t of delta with at_least(the next value) <= eta.
Rational plain_inverse(Split split, const Rational& eta,
                       const std::function<Rational(const Rational&)>& at_least) {
  std::set<Rational> values;
  for (long s = 0; s <= split.train(); ++s) {
    for (long c = 0; c <= split.control(); ++c) values.insert(reference::delta(split, s + c, s));
  }
  return *std::ranges::find_if(
      values, [&](const Rational& t) { return at_least(t + ratio(1, 1000)) <= eta; });
}

TEST(InvertedLadder, EachRungIsTheLeastValueThatIsRarelyPassed) {
  test::for_all(40, [] {
    const ErrorMatrix matrix = test::draw_matrix(draw(2, 8), 8);
    const Split split = test::draw_split(matrix.objects());
    // Some of these equal a probability, which tests the "at most".
    const Rational eta =
        ratio(draw(1, 2 * split.partitions().get_si() - 1), 2 * split.partitions());
    const Guarantees got = invert_ladder(analyze(matrix, {.train = split.train(), .eps = {0}}), eta,
                                         Prior::uniform(matrix));
    const auto of_rule = [&](const std::string& rule) {
      const reference::Law law = reference::outcomes(matrix, split, rule);
      return plain_inverse(split, eta, [&](const Rational& eps) {
        return reference::overfitting(law, matrix, split, eps);
      });
    };
    const auto sum = [&](const Rational& eps) {
      Rational total;
      for (std::size_t a = 0; a < matrix.classifiers(); ++a) {
        total += reference::single_overfitting(split, matrix.errors(a), eps);
      }
      return total;
    };
    const auto worst = [&](const Rational& eps) {
      Rational most;
      for (long m = 0; m <= split.objects(); ++m) {
        most = std::max(most, reference::single_overfitting(split, m, eps));
      }
      return Rational(most * matrix.classifiers());
    };
    EXPECT_EQ(got.overfitting.exact(), of_rule("pessimistic"));
    EXPECT_EQ(got.uniform.exact(), of_rule("discrepancy"));
    EXPECT_EQ(got.union_bound.exact(), plain_inverse(split, eta, sum));
    EXPECT_EQ(got.vc.exact(), plain_inverse(split, eta, worst));
    EXPECT_LE(got.vc.exact(), got.serfling.enclosure().lower());
    EXPECT_EQ(got.occam.has_value(), split.train() == split.control());
  });
}

using FailureTest = std::function<bool(std::size_t, long)>;

void expect_failure(const OccamFailure& got, const Analysis& analysis, const FailureTest& fails) {
  long any = 0;
  reference::for_each_partition(analysis.split, [&](const std::vector<bool>& in_training) {
    const std::vector<long> seen = reference::errors_on(analysis.matrix, in_training);
    bool failed = false;
    for (std::size_t a = 0; a < seen.size(); ++a) failed = failed || fails(a, seen[a]);
    any += failed ? 1 : 0;
  });
  Rational chosen;
  for (const auto& [outcome, weight] :
       reference::outcomes(analysis.matrix, analysis.split, analysis.options.rule.name())) {
    if (fails(outcome.first, outcome.second)) chosen += weight;
  }
  EXPECT_EQ(got.any.exact() * analysis.split.partitions(), any);
  EXPECT_EQ(got.chosen.exact() * analysis.split.partitions(), chosen);
}

TEST(OccamReport, FailuresEqualACountAndStayBelowEta) {
  test::for_all(60, [] {
    const long train = draw(1, 5);
    const Split split(Train{train}, Control{draw(0, 2) == 0 ? draw(1, 5) : train});
    const ErrorMatrix matrix = test::draw_matrix(split.objects(), 4);
    std::vector<Rational> masses(matrix.column_map().size());
    for (Rational& mass : masses)
      mass = ratio(draw(&mass == masses.data() ? 1 : 0, 2), 2 * masses.size());
    const Prior prior = Prior::from_masses(matrix, masses);
    const Rational eta = ratio(draw(4, 9), 10);
    const Analysis analysis = analyze(
        matrix,
        {.train = train, .eps = {0}, .rule = Rule::named(reference::all_rules[draw(0, 3)])});
    const OccamReport report = occam_report(analysis, prior, {.eta = eta});

    const auto delta = [&](std::size_t a, long s) {
      return reference::delta(split, matrix.errors(a), s);
    };
    expect_failure(report.exact_failure, analysis, [&](std::size_t a, long s) {
      const bool rare = reference::single_overfitting(split, matrix.errors(a), delta(a, s)) <=
                        eta * prior.mass(a).exact();
      const Quantity& penalty = report.columns[a].exact_penalty;
      EXPECT_EQ(rare, penalty.has_value() && delta(a, s) > penalty.exact());
      return rare;
    });
    EXPECT_LE(report.exact_failure.any.exact(), eta);
    if (split.control() != train) return;
    expect_failure(report.failure, analysis, [&](std::size_t a, long s) {
      return delta(a, s).get_d() >
             std::sqrt(std::log(1.5 / eta.get_d() / as_double(prior.mass(a))) / train);
    });
    EXPECT_LE(report.failure.any.exact(), report.exact_failure.any.exact());
  });
}

TEST(OccamReport, MeansAreOverTheChosenColumn) {
  const Analysis analysis = analyze(ten_points_matrix(), {.eps = {0}});
  const Prior q = Prior::from_law(*analysis.known.law);
  const Rational eta = ratio(1, 2);
  double entropy = 0;
  double penalty = 0;
  Rational exact_promise;
  for (const auto& [a, s, weight] : analysis.known.law->outcomes()) {
    const double mass = as_double(q.mass(a));
    entropy -= weight.get_d() / 252 * std::log(mass);
    penalty += weight.get_d() / 252 * std::sqrt(std::log(3 / mass) / 5);
    exact_promise += weight * (occam_control_errors(analysis.split, s, q.mass(a).exact(), eta) - s);
  }
  const OccamReport report = occam_report(analysis, q, {.eta = eta});
  EXPECT_NEAR(as_double(report.entropy), entropy, 1e-12);
  EXPECT_NEAR(as_double(report.cross_entropy), entropy, 1e-12);
  EXPECT_NEAR(as_double(report.mean_penalty), penalty, 1e-12);
  EXPECT_EQ(invert_ladder(analysis, eta, q).exact_occam.exact(), exact_promise / (252 * 5));
  EXPECT_NEAR(as_double(occam_report(analysis, Prior::uniform(analysis.matrix)).cross_entropy),
              std::log(92), 1e-12);
}

TEST(OccamReport, AChosenColumnWithoutMassLeavesNoMean) {
  const ErrorMatrix matrix = ErrorMatrix::from_columns({"1000", "0100"});
  const OccamReport report = occam_report(analyze(matrix), Prior::from_masses(matrix, {1, 0}));
  EXPECT_FALSE(report.cross_entropy.has_value());
  EXPECT_FALSE(report.columns[1].penalty.has_value());
  EXPECT_EQ(report.notes.size(), 1);
  EXPECT_ERROR(InputError, occam_report(analyze(matrix), Prior::uniform(matrix), {.eta = 1}),
               "eta");
}

TEST(OccamReport, EstimatesHoldTheExactValues) {
  const ErrorMatrix matrix = ten_points_matrix().select({1, 9, 20, 45, 47});
  const Prior prior = Prior::from_masses(
      matrix, {ratio(1, 16), ratio(1, 16), ratio(1, 8), ratio(1, 4), ratio(1, 2)});
  const Rational eta = ratio(2, 5);
  const Analysis exact = analyze(matrix, {.eps = {0}});
  const Analysis sampled = analyze(
      matrix, {.eps = {0}, .counting = {.engine = Engine::sample, .sampling = {.samples = 3000}}});
  const auto expect_inside = [](const Quantity& truth, const Quantity& estimate, double width) {
    const Estimate& interval = estimate.estimate();
    EXPECT_LE(interval.lower.get_d(), as_double(truth) + 1e-15);
    EXPECT_GE(interval.upper.get_d(), as_double(truth) - 1e-15);
    EXPECT_LE(interval.upper.get_d() - interval.lower.get_d(), width);
  };
  const Guarantees truth = invert_ladder(exact, eta, prior);
  const Guarantees guess = invert_ladder(sampled, eta, prior);
  for (const auto rung : {&Guarantees::overfitting, &Guarantees::uniform, &Guarantees::occam,
                          &Guarantees::exact_occam}) {
    expect_inside(truth.*rung, guess.*rung, 0.21);
  }
  const OccamReport counted = occam_report(exact, prior, {.eta = eta});
  const OccamReport drawn = occam_report(sampled, prior, {.eta = eta});
  expect_inside(counted.cross_entropy, drawn.cross_entropy, 0.3);
  expect_inside(counted.entropy, drawn.entropy, 1);
  expect_inside(counted.exact_failure.any, drawn.exact_failure.any, 0.1);
}

TEST(InvertedLadder, NeedsNoLaw) {
  const Analysis analysis = analyze(ten_points_matrix(), {.eps = {0}, .scope = Scope::bounds});
  const Guarantees got = invert_ladder(analysis, ratio(1, 20), Prior::uniform(analysis.matrix));
  EXPECT_FALSE(got.overfitting.has_value());
  EXPECT_EQ(got.union_bound.exact(), ratio(4, 5));  // 12 of 252 is at most 1/20.
  EXPECT_EQ(to_decimal(got.occam), to_decimal(got.exponential));
}

}  // namespace
}  // namespace overfit
