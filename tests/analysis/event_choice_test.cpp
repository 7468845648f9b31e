#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "analysis/partial_law.hpp"
#include "analysis/strongest_law.hpp"
#include "overfit/analysis/analyze.hpp"
#include "overfit/counting/count_event.hpp"
#include "overfit/families/ten_points.hpp"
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
  EXPECT_FALSE(tails.law || tails.ccv.has_value());
  options.eps.clear();
  EXPECT_ERROR(InputError, analyze(ten_points_matrix(), options), "needs eps");
}

TEST(EventChoice, AutoTakesItForTheUniformFunctionalUnlessTheLawIsWanted) {
  const ErrorMatrix matrix = thirty_noisy_columns(30);
  const AnalysisOptions options{.eps = {{3, 5}}};
  const Analysis quick = analyze_at_eps(matrix, options);
  const Analysis whole = analyze(matrix, options);
  EXPECT_TRUE(quick.law && whole.uniform_law);
  EXPECT_EQ(quick.curve[0].uniform.exact(), whole.curve[0].uniform.exact());

  Analysis larger{thirty_noisy_columns(40), {Train{20}, Control{20}}, options};
  const KnownLaw known =
      strongest_law(larger, {Rule::discrepancy(), "U", options.eps, false, true});
  ASSERT_TRUE(known.partial);
  EXPECT_EQ(known.partial->source.engine, "event");
}

TEST(EventChoice, AutoTakesItWhereTheLawIsOutOfReach) {
  const ErrorMatrix matrix = thirty_noisy_columns(50);
  AnalysisOptions options{.eps = {{3, 5}}};
  options.counting.max_work_seconds = 1;
  const Analysis analysis = analyze(matrix, options);
  EXPECT_FALSE(analysis.law);
  EXPECT_EQ(analysis.curve[0].uniform.exact(),
            count_event(matrix, analysis.split, Rule::discrepancy(), options.eps)[0]);
  EXPECT_LE(analysis.curve[0].overfitting.exact(), analysis.curve[0].uniform.exact());
}

}  // namespace
}  // namespace overfit
