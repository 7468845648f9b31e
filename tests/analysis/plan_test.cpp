#include <gmock/gmock.h>

#include <memory>
#include <random>
#include <string>
#include <vector>

#include "analysis/plan.hpp"
#include "overfit/analysis/analyze.hpp"
#include "overfit/counting/count_outcomes.hpp"
#include "overfit/families/families.hpp"
#include "support/expect_error.hpp"

namespace overfit {
namespace {

ErrorMatrix thirty_noisy_columns(long objects) {
  std::mt19937 random(5);
  std::vector<std::string> columns(30);
  for (std::string& column : columns) {
    for (long object = 0; object < objects; ++object) column += random() % 10 < 3 ? '1' : '0';
  }
  return ErrorMatrix::from_columns(columns);
}

TEST(EventChoice, TheNamedEngineGivesBothTailsAndNoLaw) {
  AnalysisOptions options{.eps = {{2, 5}}};
  const Analysis whole = analyze(ten_points_matrix(), options);
  options.counting.engine = Engine::event;
  const Analysis tails = analyze(ten_points_matrix(), options);
  EXPECT_EQ(tails.curve[0].overfitting.exact(), Rational(109, 126));
  EXPECT_EQ(tails.curve[0].splitting.exact(), whole.curve[0].splitting.exact());
  EXPECT_FALSE(tails.known.law || tails.ccv.has_value());
  options.eps.clear();
  EXPECT_ERROR(InputError, analyze(ten_points_matrix(), options), "needs eps");
}

TEST(EventChoice, AutoTakesItForTheUniformFunctionalUnlessTheLawIsWanted) {
  const ErrorMatrix matrix = thirty_noisy_columns(30);
  const AnalysisOptions options{.eps = {{3, 5}}};
  const Analysis quick = analyze(matrix, {.eps = options.eps, .whole_laws = false});
  const Analysis whole = analyze(matrix, options);
  EXPECT_TRUE(quick.known.law && whole.known_uniform.law);
  EXPECT_EQ(quick.curve[0].uniform.exact(), whole.curve[0].uniform.exact());

  const Analysis larger{thirty_noisy_columns(40), {Train{20}, Control{20}}, options};
  const Plan plan = make_plan(larger, {uniform_question({options.eps, true})});
  EXPECT_EQ(plan.steps.at(0).count->offers.at(0).engine->engine, Engine::event);
}

TEST(EventChoice, AutoTakesItWhereTheLawIsOutOfReach) {
  const ErrorMatrix matrix = thirty_noisy_columns(50);
  AnalysisOptions options{.eps = {{3, 5}}, .accept = Accept::exact};
  options.counting.limits.max_work_seconds = 1;
  const Analysis analysis = analyze(matrix, options);
  EXPECT_FALSE(analysis.known.law);
  EXPECT_EQ(analysis.curve[0].uniform.exact(),
            count_event(matrix, analysis.split, Rule::discrepancy(), options.eps)[0]);
  EXPECT_LE(analysis.curve[0].overfitting.exact(), analysis.curve[0].uniform.exact());
}

/// No exact engine takes it within this memory.
const AnalysisOptions out_of_reach{.eps = {{1, 10}},
                                   .counting = {.limits = {.max_memory_bytes = 1 << 16}}};

TEST(Plan, EstimatesWhatIsOutOfReachUnlessOnlyTheExactWillDo) {
  const ErrorMatrix matrix = thirty_noisy_columns(200);
  const Analysis plain = analyze(matrix, out_of_reach);
  for (const Quantity& value : {plain.curve[0].overfitting, plain.curve[0].uniform, plain.ccv})
    EXPECT_TRUE(value.is_estimate());
  EXPECT_EQ(plain.method.sample.value().samples, 100'000);
  EXPECT_THAT(plain.notes, testing::ElementsAre(testing::Property(&Note::code, "not_exact")));
  EXPECT_THAT(plain.notes.at(0).text(), testing::StartsWith("R is estimated or enclosed"));
  AnalysisOptions strict = out_of_reach;
  strict.accept = Accept::exact;
  EXPECT_ERROR(LimitError, analyze(matrix, strict), "accept = estimate");
}

TEST(Plan, SharesOutTenSecondsUnaskedAndHalfOfAJobsLimit) {
  const auto weaker_work = [](const AnalysisOptions& options) {
    const Analysis setting{thirty_noisy_columns(200), {Train{100}, Control{100}}, options};
    const Plan plan =
        make_plan(setting, {{options.rule, "R", {options.eps}}, uniform_question({options.eps})});
    Integer sum = plan.bound_operations;
    for (const Step& step : plan.steps) sum += step.operations;
    return sum.get_d() / operations_per_second;
  };
  EXPECT_NEAR(weaker_work(out_of_reach), 10, 1e-6);
  AnalysisOptions limited = out_of_reach;
  limited.counting.run.meter = std::make_shared<WorkMeter>(6, "the job");
  EXPECT_NEAR(weaker_work(limited), 3, 1e-6);
}

TEST(Plan, HoldsBothCountsToOneLimit) {
  const ErrorMatrix matrix = thirty_noisy_columns(26);
  AnalysisOptions options{.counting = {.engine = Engine::enumerate}};
  const Integer one =
      forecast_count(matrix, {Train{13}, Control{13}}, options.rule, options.counting).value();
  options.counting = with_operations(options.counting, one * 3 / 2);
  const Analysis analysis = analyze(matrix, options);
  EXPECT_TRUE(analysis.method.counted_law);
  EXPECT_THAT(analysis.notes,
              testing::ElementsAre(testing::Property(&Note::code, "uniform_left_out")));
}

TEST(Plan, TellsAnEstimateBeforeALongCount) {
  StopSource source;
  std::string told;
  const RunControl run{.stop = source.get_token(), .estimate_so_far = [&](const Note& note) {
                         told = note.text();
                         source.request_stop();
                       }};
  const AnalysisOptions options{.eps = {{1, 5}},
                                .counting = {.engine = Engine::enumerate, .run = run}};
  EXPECT_THROW(static_cast<void>(analyze(thirty_noisy_columns(40), options)), Interrupted);
  EXPECT_THAT(told, testing::ContainsRegex("eps = 0.200, R is about 0.[0-9]+ .0.[0-9]+ to 0"));
}

}  // namespace
}  // namespace overfit
