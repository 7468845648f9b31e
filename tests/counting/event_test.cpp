#include <algorithm>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "counting/event/event.hpp"
#include "counting/planner.hpp"
#include "overfit/counting/count_outcomes.hpp"
#include "support/expect_error.hpp"
#include "support/property.hpp"
#include "support/reference.hpp"
#include "support/vector_targets.hpp"

namespace overfit {
namespace {

const std::vector<std::string> rules_of_an_event{"pessimistic", "optimistic", "first",
                                                 "discrepancy"};

/// Each cell is an error with probability 1/3.
ErrorMatrix event_noise(long objects, std::size_t count) {
  std::mt19937 random(11);
  std::vector<std::string> columns(count);
  for (std::string& column : columns) {
    for (long object = 0; object < objects; ++object) column += random() % 3 == 0 ? '1' : '0';
  }
  return ErrorMatrix::from_columns(columns);
}

/// Values that delta can take, so that ">=" is tested, and two that it cannot.
std::vector<Rational> draw_eps(Split split) {
  std::vector<Rational> eps{-2, 2};
  for (int i = 0; i < 4; ++i) {
    const long seen = test::draw(0, split.train());
    eps.push_back(split.overfitting(seen + test::draw(0, split.control()), seen));
  }
  return eps;
}

void expect_event_equals_law(const OutcomeLaw& law, const Rule& rule,
                             const std::vector<Rational>& eps) {
  const std::vector<Rational> counted = count_event(law.matrix(), law.split(), rule, eps);
  for (std::size_t i = 0; i < eps.size(); ++i) {
    EXPECT_EQ(counted[i], law.overfitting_probability(eps[i])) << rule.name() << " at " << eps[i];
  }
}

TEST(Event, EqualsTheTwinUnderEveryRuleAndVectorWidth) {
  test::for_all(150, [] {
    const Split split = test::draw_split(test::draw(2, 10));
    const ErrorMatrix matrix = test::draw_matrix(split.objects(), 60);
    const std::string& rule = rules_of_an_event[test::draw(0, 3)];
    const reference::Law law = reference::outcomes(matrix, split, rule);
    const std::vector<Rational> eps = draw_eps(split);
    std::vector<Rational> right;
    right.reserve(eps.size());
    for (const Rational& one : eps)
      right.push_back(reference::overfitting(law, matrix, split, one));
    test::for_each_vector_target(
        [&] { EXPECT_EQ(count_event(matrix, split, Rule::named(rule), eps), right) << rule; });
  });
}

TEST(Event, EqualsEnumerateUnderAnyHandicaps) {
  test::for_all(100, [] {
    const Split split = test::draw_split(test::draw(8, 17));
    const ErrorMatrix matrix = test::draw_matrix(split.objects(), 40);
    Ranking ranking;
    for (std::size_t column = 0; column < matrix.classifiers(); ++column) {
      if (column > 0 && test::draw(0, 9) == 0) continue;
      const auto place = ranking.contenders.begin() + test::draw(0, std::ssize(ranking.contenders));
      ranking.contenders.insert(place, {column, test::draw(0, 3)});
    }
    const Rule rule(std::make_shared<const Rule::Definition>(
        Rule::Definition{"handicapped", [&](const ErrorMatrix&, Split) { return ranking; }}));
    expect_event_equals_law(count_outcomes(matrix, split, rule, {.engine = Engine::enumerate}),
                            rule, draw_eps(split));
  });
}

TEST(Event, EqualsSweepWhereCountsAndColumnsTakeSeveralWords) {
  for (const long objects : {33, 64, 67, 68, 100, 132}) {
    const ErrorMatrix matrix = event_noise(objects, 3);
    for (const long train : {objects / 2, objects - 9}) {
      const Split split(Objects{objects}, Train{train});
      for (const std::string& name : rules_of_an_event) {
        const Rule rule = Rule::named(name);
        expect_event_equals_law(count_outcomes(matrix, split, rule, {.engine = Engine::sweep}),
                                rule, {{1, 7}});
      }
    }
  }
}

TEST(Event, CountsTheObjectsOnWhichNoColumnErrsInClosedForm) {
  const std::string right(3000, '0');
  const auto matrix =
      ErrorMatrix::from_columns({"110100" + right, "011011" + right, "100011" + right});
  const Split split(Objects{matrix.objects()}, Train{1000});
  expect_event_equals_law(count_outcomes(matrix, split, Rule::pessimistic()), Rule::pessimistic(),
                          {0, {1, 1000}});
}

TEST(Event, RefusesRandomTiesAndALaw) {
  const ErrorMatrix matrix = event_noise(8, 4);
  const Split split{Train{4}, Control{4}};
  EXPECT_ERROR(InputError, count_event(matrix, split, Rule::random(), {0}), "random");
  EXPECT_ERROR(InputError, count_outcomes(matrix, split, Rule::first(), {.engine = Engine::event}),
               "no whole law");
}

TEST(Event, KeepsToItsLimits) {
  const ErrorMatrix matrix = event_noise(90, 40);
  const Split split{Train{45}, Control{45}};
  const std::vector<Rational> eps{{1, 5}};
  EXPECT_ERROR(LimitError,
               count_event(matrix, split, Rule::discrepancy(), eps,
                           {.limits = {.max_memory_bytes = 1 << 20}}),
               "1 MiB allowed");
  CountProblem job = count_problem(matrix, split, Rule::discrepancy());
  job.eps = eps;
  const Forecast forecast = forecast_event(job, {.limits = {.max_work_seconds = 1}});
  EXPECT_GT(forecast.operations, 1'000'000'000);
}

TEST(Event, IsTheSameOnAnyThreadsAndReportsRisingProgress) {
  const ErrorMatrix matrix = event_noise(30, 25);
  const Split split{Train{15}, Control{15}};
  const auto count = [&](const RunControl& run) {
    return count_event(matrix, split, Rule::discrepancy(), {{2, 5}}, {.run = run});
  };
  std::vector<double> shares;
  EXPECT_EQ(
      count({.threads = 3, .progress = [&](const Progress& now) { shares.push_back(now.done); }}),
      count({.threads = 1}));
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_GT(shares.back(), 0.9);
  StopSource source;
  EXPECT_THROW(count({.stop = source.get_token(),
                      .progress = [&](const Progress&) { source.request_stop(); }}),
               Interrupted);
}

}  // namespace
}  // namespace overfit
