#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/program.hpp"

namespace overfit {
namespace {

using testing::HasSubstr;

/// Columns {1} and {1, 2} on four objects. At eps = 1/2, R = 1/2 and U = 1/2, and `sc` is exact.
test::Finished analyze_short_chain(const std::string& options) {
  const std::string path = test::scratch_file("short_chain.csv", "p,q\n1,1\n0,1\n0,0\n0,0\n");
  test::Finished run = test::run_shell("overfit analyze " + path + " --eps 1/2 " + options);
  EXPECT_EQ(run.status, 0) << run.err;
  return run;
}

TEST(AnalyzeBounds, JsonSaysWhatEachBoundBounds) {
  const auto result =
      nlohmann::json::parse(analyze_short_chain("--bounds sc,decaen --shares --format json").out);
  EXPECT_EQ(result["curve"][0]["bounds"]["sc"]["value"], "1/2");
  const auto& sc = result["bounds"][0];
  EXPECT_EQ(sc["functional"], "overfitting");
  EXPECT_EQ(sc["rules"], "erm");
  EXPECT_EQ(sc["ccv"], result["ccv"]);
  EXPECT_EQ(sc["chosen"][1], result["chosen"][1]["probability"]);
  EXPECT_EQ(sc["shares"][0][0]["value"], "2/3");
  const auto& decaen = result["bounds"][1];
  EXPECT_EQ(decaen["side"], "lower");
  EXPECT_EQ(decaen["functional"], "uniform");
  EXPECT_EQ(decaen["ratio"][0]["value"], "11/12");
}

TEST(AnalyzeBounds, ABoundThatDoesNotCoverTheRuleIsNull) {
  const test::Finished run = analyze_short_chain("--only bounds --rule optimistic --format json");
  const auto result = nlohmann::json::parse(run.out);
  EXPECT_TRUE(result["curve"][0]["bounds"].at("minimal").is_null());
  EXPECT_EQ(result["curve"][0]["bounds"]["best"]["value"], "1/2");
  EXPECT_TRUE(result["bounds"][0]["ratio"].at(0).is_null());
  EXPECT_THAT(run.err, HasSubstr("minimal is skipped: it holds for pessimistic ERM"));
}

TEST(AnalyzeBounds, TablesHoldTheRatio) {
  EXPECT_THAT(analyze_short_chain("--bounds decaen").out, HasSubstr("0.9167"));
  EXPECT_THAT(analyze_short_chain("--bounds decaen --format latex").out,
              HasSubstr("decaen & below uniform & any"));
  EXPECT_THAT(analyze_short_chain("--bounds decaen --format csv").out, HasSubstr(",11/24,11/12\n"));
}

TEST(AnalyzeBounds, EachUpperBoundIsInverted) {
  // With probability 1/6 both errors of q are in control, and delta is 1; with 1/3 more it is 1/2.
  const std::string options = "--eta 1/5 --bounds sc,kat,anchor";
  const auto result = nlohmann::json::parse(analyze_short_chain(options + " --format json").out);
  const auto& bounds = result["guarantees"]["bounds"];
  EXPECT_EQ(bounds.size(), 2);
  EXPECT_EQ(bounds["sc"]["value"], "1/2");
  EXPECT_EQ(bounds["anchor"]["value"], "1/2");
  EXPECT_THAT(analyze_short_chain(options + " --format csv").out, HasSubstr(",sc,anchor,"));
}

TEST(AnalyzeBounds, RefusesBadOptions) {
  test::expect_refusal("overfit analyze --bounds sc,best_ever", "'best_ever'");
  test::expect_refusal("overfit analyze --shares", "--bounds");
  test::expect_refusal("overfit analyze --bounds sc --max-bound-work soon", "'soon'");
}

}  // namespace
}  // namespace overfit
