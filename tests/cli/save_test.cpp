#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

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

TEST(SaveOption, StillSaysHowTheLawWasCounted) {
  const std::string saved = scratch_path("noted.json");
  const std::string job = "overfit analyze --best 5 --rule penalised --prior uniform --eta 0.1";
  ASSERT_EQ(run_shell(job + " --save " + saved).status, 0);
  const Finished again = run_shell("overfit analyze " + saved);
  EXPECT_THAT(again.err, testing::HasSubstr("the best 5 of 92 columns"));
  EXPECT_THAT(again.err, testing::HasSubstr("the prior 'uniform' at eta = 1/10"));
}

TEST(SaveOption, GivesAnyEtaForASampledPenalisedLaw) {
  const std::string saved = scratch_path("sampled.json");
  const std::string job = "overfit analyze --rule penalised --prior uniform --engine sample";
  const Finished counted = run_shell(job + " --format json --save " + saved);
  const Finished again = run_shell("overfit analyze " + saved + " --eta 0.05 --format json");
  ASSERT_EQ(again.status, 0) << again.err;
  EXPECT_EQ(nlohmann::json::parse(again.out).at("guarantees"),
            nlohmann::json::parse(counted.out).at("guarantees"));
}

TEST(SaveOption, LosesNeitherTheInputNorTheResult) {
  const std::string matrix = scratch_file("kept.csv", "a,b\n0,1\n1,1\n");
  expect_refusal("overfit analyze " + matrix + " --save " + matrix, "is an input");
  expect_refusal("overfit analyze --prior " + matrix + " --save " + matrix, "is an input");
  expect_refusal("overfit analyze --save " + scratch_path("absent/saved.json"),
                 "cannot be written");
  const Finished full = run_shell("overfit analyze --save /dev/full");
  EXPECT_EQ(full.status, 2);
  EXPECT_THAT(full.out, testing::HasSubstr("CCV"));
  EXPECT_THAT(full.err, testing::HasSubstr("No space"));
}

TEST(SaveOption, KeepsALogAndAFilesPermissions) {
  const std::string log = scratch_file("log", "earlier\n");
  EXPECT_EQ(run_shell("overfit analyze --save /dev/stdout >>" + log).status, 0);
  EXPECT_EQ(run_shell("overfit analyze --save /dev/fd/3 3>>" + log).status, 0);
  EXPECT_THAT(read_file(log), testing::MatchesRegex("earlier\n.*checksum.*checksum.*"));
  EXPECT_THAT(read_file(log), testing::HasSubstr("CCV"));
  const std::string save = "overfit analyze --save " + log + " >/dev/null";
  EXPECT_EQ(run_shell("chmod 600 " + log + " && " + save + " --force && stat -c %a " + log).out,
            "600\n");
}

}  // namespace
}  // namespace overfit::test
