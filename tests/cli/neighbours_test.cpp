#include <gmock/gmock.h>

#include "support/program.hpp"

namespace overfit::test {
namespace {

using ::testing::HasSubstr;

/// With --train 3 each of the four objects is left out once.
Finished neighbours_of_four(const std::string& words) {
  return run_shell(R"(printf 'x,y\n0,a\n1,a\n3,b\n7,c\n' | overfit neighbours - --train 3 )" +
                   words);
}

TEST(NeighboursCommand, GivesTheCcvAndTheProfileInEachForm) {
  const std::string json = neighbours_of_four("--format json").out;
  EXPECT_THAT(json, ::testing::StartsWith("{\n  \"format\": 1,"));
  EXPECT_THAT(json, HasSubstr(R"("ccv": {"kind":"exact","value":"1/2")"));
  EXPECT_THAT(json, HasSubstr("\"profile\": [\n    {\"kind\":\"exact\",\"value\":\"1/2\""));
  EXPECT_THAT(neighbours_of_four("").out, HasSubstr("1/2"));
  EXPECT_THAT(neighbours_of_four("--format csv").out, HasSubstr("\n3,1.0000000000000000000,0.5"));
  EXPECT_THAT(neighbours_of_four("--format latex").out, HasSubstr("of another class"));
}

TEST(NeighboursCommand, TiedVotesFollowTheRuleAndAreNoted) {
  const Finished usual = neighbours_of_four("--k 2 --format json");
  EXPECT_THAT(usual.err, HasSubstr("a tied vote"));
  EXPECT_THAT(usual.out, HasSubstr(R"("ccv": {"kind":"exact","value":"1",)"));
  EXPECT_THAT(neighbours_of_four("--k 2 --vote-ties first --format json").out,
              HasSubstr(R"("ccv": {"kind":"exact","value":"1/2")"));
}

TEST(NeighboursCommand, APositiveClassStandsAgainstTheRest) {
  EXPECT_THAT(neighbours_of_four("--positive a --format json").out,
              HasSubstr(R"("ccv": {"kind":"exact","value":"1/4")"));
}

TEST(NeighboursCommand, Refusals) {
  const std::string ten = "overfit neighbours tools/examples/ten_points.csv ";
  expect_refusal(ten + "--k 6", "6 neighbours");
  expect_refusal(ten + "--vote-ties last", "--vote-ties: 'last'");
  expect_refusal(ten + "--max-work soon", "'soon'");
}

}  // namespace
}  // namespace overfit::test
