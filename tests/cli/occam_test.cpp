#include <gmock/gmock.h>

#include "support/program.hpp"

namespace overfit {
namespace {

using testing::HasSubstr;

TEST(AnalyzeEta, InvertsTheLadder) {
  // On the ten points every rung but VC's has 12/252 at eps = 1, and more than 1/20 at 4/5.
  EXPECT_THAT(
      test::run_shell("overfit analyze --eta 1/20 --format csv").out,
      HasSubstr("0.80000000000000000000,0.80000000000000000000,0.80000000000000000000,1.0"));
}

TEST(AnalyzePrior, MergedColumnsAddTheirMassesByName) {
  const std::string matrix = test::scratch_file("twins.csv", "a,b,c\n1,0,1\n0,1,0\n0,0,0\n0,0,0\n");
  const std::string prior = test::scratch_file("twins_prior.csv", "c,1/2\na,1/4\n");
  const std::string json = test::run_shell("overfit analyze --rule penalised --format json " +
                                           matrix + " --prior " + prior)
                               .out;
  EXPECT_THAT(json, HasSubstr(R"({"name":"a","mass":{"kind":"exact","value":"3/4")"));
  EXPECT_THAT(json,
              HasSubstr(R"({"name":"b","errors":1,"probability":{"kind":"exact","value":"0")"));
}

TEST(AnalyzePrior, Refusals) {
  test::expect_refusal("overfit analyze --eta 1", "0 < eta < 1");
  test::expect_refusal("overfit analyze --rule penalised", "needs --prior");
  test::expect_refusal("overfit analyze --rule penalised --prior q --train 4", "l = k");
  test::expect_refusal("overfit analyze --prior q --only bounds", "needs a count");
}

}  // namespace
}  // namespace overfit
