#include <gmock/gmock.h>

#include "support/program.hpp"

namespace overfit {
namespace {

using testing::HasSubstr;

TEST(VerifyCommand, JsonCountsTheFamiliesAtThatSize) {
  const test::Finished run =
      test::run_shell("overfit verify uniform_attained --objects 4 --format json");
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, HasSubstr("\"families\": 3983,"));
  EXPECT_THAT(run.out, HasSubstr("\"holds\":true"));
  EXPECT_THAT(run.out, HasSubstr("\"counterexample\":null"));
}

TEST(VerifyCommand, AnExpectedRefutationIsASuccess) {
  const test::Finished run = test::run_shell("overfit verify sauer_factorial_printed");
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, HasSubstr("L = 1, h = 1; Sauer's sum and its bound: 2 > 3/2"));
  EXPECT_THAT(run.out, HasSubstr("A finite check is no proof"));
}

TEST(VerifyCommand, ChecksEachNamedClaimOnce) {
  EXPECT_THAT(test::run_shell("overfit verify moments,strict_event,moments").out,
              HasSubstr("Claims: 2. Hold: 1. Refuted: 1. All as expected."));
}

TEST(VerifyCommand, ThreadsChangeNothingAndSeedsDo) {
  const std::string command =
      "overfit verify uniform_subfamily --objects 7 --random 30 --climbs 2 --format csv";
  const std::string one = test::run_shell(command + " --threads 1").out;
  EXPECT_THAT(one, HasSubstr("to L = 7 those with D <= 3, 90 random and 192 by hill climbing"));
  EXPECT_EQ(test::run_shell(command + " --threads 3").out, one);
  EXPECT_NE(test::run_shell(command + " --seed 1").out, one);
}

TEST(VerifyCommand, RefusesBadUsage) {
  test::expect_refusal("overfit verify lader", "'lader'");
  test::expect_refusal("overfit verify --objects 1", "1 objects");
  test::expect_refusal("overfit verify --objects 13", "13 objects");
  test::expect_refusal("overfit verify --objects 6 --classifiers 20", "20 classifiers");
  test::expect_refusal("overfit verify --seed=-1", "-1");
  test::expect_refusal("overfit verify --format dot", "dot");
}

}  // namespace
}  // namespace overfit
