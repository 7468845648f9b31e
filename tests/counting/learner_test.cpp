#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <sstream>
#include <stdexcept>
#include <thread>

#include "overfit/analysis/analyze.hpp"
#include "overfit/counting/count_outcomes.hpp"
#include "overfit/io/write.hpp"
#include "support/expect_error.hpp"
#include "support/property.hpp"
#include "support/reference.hpp"

namespace overfit::test {
namespace {

/// ERM with ties to the first column.
Learner first_best_column(const ErrorMatrix& matrix) {
  return [matrix](const std::vector<long>& training) {
    std::vector<bool> in_training(matrix.objects());
    for (const long object : training) in_training.at(object) = true;
    const std::vector<long> errors = reference::errors_on(matrix, in_training);
    const std::size_t best = std::ranges::min_element(errors) - errors.begin();
    std::vector<bool> errs(matrix.objects());
    for (long object = 0; object < matrix.objects(); ++object) {
      errs[object] = matrix.errs(object, best);
    }
    return errs;
  };
}

Learner errs_on_all_control(long objects) {
  return [objects](const std::vector<long>& training) {
    std::vector<bool> errs(objects, true);
    for (const long object : training) errs[object] = false;
    return errs;
  };
}

reference::Law learned_among(const ErrorMatrix& matrix, const OutcomeLaw& law) {
  std::vector<Outcome> outcomes = law.outcomes();
  for (Outcome& outcome : outcomes) {
    outcome.column = matrix.find(law.matrix().bits(outcome.column)).value();
  }
  return reference::as_law(outcomes);
}

TEST(Learner, ErmAsAFunctionHasTheLawOfItsRule) {
  for_all(40, [] {
    const ErrorMatrix matrix = draw_matrix(draw(2, 9), 12);
    const Split split = draw_split(matrix.objects());
    const OutcomeLaw law = count_learner(first_best_column(matrix), split);
    EXPECT_EQ(learned_among(matrix, law), reference::outcomes(matrix, split, "first"));
    EXPECT_EQ(std::ranges::count(law.choice_probabilities(), 0), 0);
  });
}

TEST(Learner, DrawsThePartitionsOfTheSamplingEngine) {
  for_all(25, [] {
    const ErrorMatrix matrix = draw_matrix(draw(2, 90), 8);
    const Split split = draw_split(matrix.objects());
    const SamplingOptions sampling{.samples = 30, .seed = static_cast<std::uint64_t>(draw(0, 99))};
    const OutcomeLaw law = count_learner(first_best_column(matrix), split, {.sampling = sampling});
    const OutcomeLaw twin = count_outcomes(matrix, split, Rule::first(),
                                           {.engine = Engine::sample, .sampling = sampling});
    EXPECT_EQ(learned_among(matrix, law), reference::as_law(twin.outcomes()));
    EXPECT_EQ(law.provenance().samples, 30);
    EXPECT_EQ(law.provenance().seed, sampling.seed);
  });
}

TEST(Learner, ColumnsAreInTheStandardOrderOnAnyThreads) {
  const Split split(Train{68}, Control{2});
  const OutcomeLaw law =
      count_learner(errs_on_all_control(70), split, {.thread_safe = true, .run = {.threads = 3}});
  ASSERT_EQ(law.matrix().classifiers(), 70 * 69 / 2);
  std::size_t column = 0;
  for (long first = 0; first < 70; ++first) {
    for (long second = first + 1; second < 70; ++second, ++column) {
      ASSERT_TRUE(law.matrix().errs(first, column) && law.matrix().errs(second, column));
    }
  }
  EXPECT_EQ(law.matrix().name(2), "a3");
  EXPECT_EQ(law.overfitting_probability(1), 1);
}

TEST(Learner, StaysOnTheCallingThreadUnlessItIsSafe) {
  std::set<std::thread::id> threads;
  const auto learner = [&](const std::vector<long>& training) {
    threads.insert(std::this_thread::get_id());
    std::this_thread::yield();
    return errs_on_all_control(10)(training);
  };
  static_cast<void>(count_learner(learner, {Train{5}, Control{5}}, {.run = {.threads = 4}}));
  EXPECT_EQ(threads, std::set{std::this_thread::get_id()});
}

TEST(Learner, GivesTheLadderOfTheFamilyThatItUsed) {
  const Split split(Train{4}, Control{2});
  const OutcomeLaw law = count_learner(errs_on_all_control(6), split);
  const Analysis laws = analysis_of(law, count_outcomes(law.matrix(), split, Rule::discrepancy()));
  const Analysis analysis = analyze(laws, {.eps = {ratio(1, 4)}});
  EXPECT_EQ(analysis.curve[0].uniform.exact(), 1);
  // Each of the 15 pairs overfits unless both of its objects are in training, as in 6 partitions.
  EXPECT_EQ(analysis.curve[0].union_bound.exact(), 9);
  EXPECT_EQ(analysis.options.rule.name(), "learner");
}

TEST(Learner, IntervalsAllowForColumnsThatTheSampleMissed) {
  const Learner seldom_wrong = [](const std::vector<long>& training) {
    return std::vector<bool>(12, training.back() == 5);
  };
  const Split split(Train{6}, Control{6});
  const Rational truth = count_learner(seldom_wrong, split).ccv();
  EXPECT_EQ(truth, ratio(1, 924));
  const SamplingOptions sampling{.samples = 20};
  const Analysis analysis =
      analyze(analysis_of(count_learner(seldom_wrong, split, {.sampling = sampling})));
  ASSERT_EQ(analysis.matrix.classifiers(), 1);
  EXPECT_GE(analysis.ccv.estimate().upper, truth);
  EXPECT_FALSE(analysis.effective_classifiers.has_value());
}

TEST(Learner, ASampleGivesNothingThatRestsOnTheWholeFamily) {
  const OutcomeLaw law = count_learner(errs_on_all_control(60), {Train{30}, Control{30}},
                                       {.sampling = SamplingOptions{.samples = 300}});
  Analysis analysis = analyze(analysis_of(law), {.eps = {ratio(9, 10)}, .bounds = {"sc"}});
  const CurvePoint& point = analysis.curve[0];
  EXPECT_EQ(point.overfitting.estimate().value, 1);
  for (const Quantity& rung : {point.uniform, point.union_bound, point.vc, point.exponential})
    EXPECT_FALSE(rung.has_value());
  EXPECT_TRUE(analysis.bounds.empty());
  EXPECT_LE(analysis.chosen[0].lower(), ratio(1, analysis.split.partitions()));

  analysis.guarantees = invert_ladder(analysis, ratio(1, 10), Prior::uniform(analysis.matrix));
  EXPECT_EQ(analysis.guarantees->overfitting.estimate().value, 1);
  EXPECT_FALSE(analysis.guarantees->union_bound.has_value());
  std::ostringstream text;
  write_analysis(text, analysis, Format::text);
  EXPECT_EQ(text.str().find("loses most is"), std::string::npos) << text.str();
}

TEST(Learner, RefusesBeforeTheFirstCall) {
  const Learner never = [](const std::vector<long>&) -> std::vector<bool> {
    throw std::logic_error("was called");
  };
  const Split split(Train{3}, Control{2});
  const SamplingOptions eleven{.samples = 11};
  EXPECT_ERROR(LimitError, count_learner(never, split, {.max_calls = 9}), "C(5, 3) partitions");
  EXPECT_ERROR(std::logic_error, count_learner(never, split, {.max_calls = 10}), "was called");
  EXPECT_ERROR(LimitError, count_learner(never, {Train{5'000'000}, Control{5'000'000}}), "calls");
  EXPECT_ERROR(LimitError, count_learner(never, split, {.sampling = eleven, .max_calls = 10}),
               "11 samples");
  EXPECT_ERROR(InputError, count_learner(never, split, {.max_calls = 0}), "0 calls");
  EXPECT_ERROR(InputError, count_learner(never, split, {.name = "pessimistic"}), "names a rule");
  EXPECT_ERROR(InputError, count_learner(never, split, {.object_ids = {"x"}}), "1 ids");
  EXPECT_ERROR(InputError, count_learner({}, split), "empty");
}

TEST(Learner, RefusesAnAnswerOfAnotherSize) {
  EXPECT_ERROR(InputError, count_learner(errs_on_all_control(6), {Train{3}, Control{2}}),
               "gave 6 values, not one for each of the 5 objects");
}

TEST(Learner, StopsBetweenCalls) {
  StopSource stop;
  long calls = 0;
  const auto learner = [&](const std::vector<long>& training) {
    if (++calls == 3) stop.request_stop();
    return errs_on_all_control(8)(training);
  };
  const LearnerOptions options{.run = {.stop = stop.get_token()}};
  EXPECT_ERROR(Interrupted, count_learner(learner, {Train{4}, Control{4}}, options), "interrupted");
  EXPECT_EQ(calls, 3);
}

}  // namespace
}  // namespace overfit::test
