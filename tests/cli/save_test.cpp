#include <gmock/gmock.h>

#include "support/program.hpp"

namespace overfit::test {
namespace {

TEST(SaveOption, GivesAnyEpsFromAFileOrAPipe) {
  const std::string saved = scratch_path("saved.json");
  const std::string job = "overfit analyze --train 4 --rule random";
  const std::string question = " --eps all --format json";
  ASSERT_EQ(run_shell(job + " --eps 0.1 --save " + saved).status, 0);
  const std::string right = run_shell(job + question).out;
  EXPECT_EQ(run_shell("overfit analyze " + saved + question).out, right);
  EXPECT_EQ(run_shell("cat " + saved + " | overfit analyze -" + question).out, right);
}

TEST(SaveOption, RefusesWhatWouldChangeTheSavedCount) {
  const std::string job = "overfit analyze tests/io/samples/result-1.json";
  expect_refusal(job + " --train 2", "3 objects in training");
  expect_refusal(job + " --rule first", "'random'");
  expect_refusal(job + " --best 1", "--best");
  expect_refusal(job + " --transpose", "--transpose");
}

TEST(SaveOption, NeverPassesAPenalisedLawOffAsThatOfAnotherPrior) {
  const std::string saved = scratch_path("penalised.json");
  ASSERT_EQ(run_shell("overfit analyze --rule penalised --prior q --save " + saved).status, 0);
  expect_refusal("overfit analyze " + saved + " --rule penalised --prior uniform", "needs a count");
  expect_refusal("overfit analyze " + saved + " --prior q", "pessimistic ERM");
}

TEST(SaveOption, LosesNeitherTheInputNorTheResult) {
  const std::string matrix = scratch_file("kept.csv", "a,b\n0,1\n1,1\n");
  expect_refusal("overfit analyze " + matrix + " --save " + matrix, "not an input");
  expect_refusal("overfit analyze --prior " + matrix + " --save " + matrix, "not an input");
  expect_refusal("overfit analyze --save " + scratch_path("absent/saved.json"),
                 "cannot be written");
  const Finished full = run_shell("overfit analyze --save /dev/full");
  EXPECT_EQ(full.status, 2);
  EXPECT_THAT(full.out, testing::HasSubstr("CCV"));
  EXPECT_THAT(full.err, testing::HasSubstr("No space"));
}

}  // namespace
}  // namespace overfit::test
