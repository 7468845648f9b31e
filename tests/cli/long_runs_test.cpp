#include <gmock/gmock.h>

#include "support/program.hpp"

namespace overfit::test {
namespace {

using testing::HasSubstr;

/// Such as "mpiexec.mpich -n 3 overfit-mpi ", or empty if overfit-mpi is not built.
std::string on_three_ranks() {
  const std::string launcher = OVERFIT_MPIEXEC;
  if (launcher.empty()) return {};
  return "LSAN_OPTIONS=detect_leaks=0 " + launcher + " -n 3 overfit-mpi ";
}

TEST(CheckpointOption, AFinishedFileAnswersAndIsNoOtherJobs) {
  const std::string path = scratch_path("finished.checkpoint");
  const std::string option = " --checkpoint " + path;
  const std::string right = run_shell("overfit analyze").out;
  EXPECT_EQ(run_shell("overfit analyze" + option).out, right);
  const std::string kept = read_file(path);
  const Finished again = run_shell("overfit analyze" + option);
  EXPECT_EQ(again.out, right);
  EXPECT_THAT(again.err, HasSubstr("resuming from checkpoint"));
  for (const std::string other :
       {"analyze --train 4", "analyze --engine sample", "verify ladder"}) {
    expect_refusal(("overfit " + other).append(option), "belongs to another job");
  }
  expect_refusal("overfit analyze --engine sweep" + option, "engine enumerate");
  EXPECT_EQ(read_file(path), kept);
}

TEST(CheckpointOption, VerifyTellsJobsApartBeforeAnyWork) {
  const std::string option = " --checkpoint " + scratch_path("verify.checkpoint");
  EXPECT_EQ(run_shell("overfit verify ladder" + option).status, 0);
  expect_refusal("overfit verify ladder --objects 4" + option, "belongs to another job");
}

TEST(CheckpointOption, RefusesBadPathsAndIntervals) {
  const std::string command = "overfit analyze --checkpoint ";
  expect_refusal(command + scratch_path("no/folder"), "cannot be written");
  expect_refusal(command + scratch_path("."), "cannot be written");
  expect_refusal(command + scratch_file("matrix", "0,1\n1,0\n"), "not a checkpoint");
  expect_refusal(command + "''", "not the name of a file");
  expect_refusal(command + scratch_path("unused") + " --checkpoint-interval 0", "not positive");
  expect_refusal(command + scratch_path("unused") + " --only bounds", "makes none");
  expect_refusal(command + scratch_path("both") + " --save " + scratch_path("both"), "a file each");
  expect_refusal("overfit analyze --checkpoint-interval 1s", "needs --checkpoint");
}

TEST(OverfitMpi, ReadsOncePrintsOnceAndFailsOnce) {
  const std::string mpi = on_three_ranks();
  if (mpi.empty()) GTEST_SKIP() << "no MPI";
  const std::string job = "analyze - --engine sweep < tools/examples/ten_points_matrix.csv";
  const Finished alone = run_shell("overfit " + job);
  const Finished spread = run_shell(mpi + job);
  EXPECT_EQ(spread.status, 0);
  EXPECT_EQ(spread.out, alone.out);
  EXPECT_EQ(run_shell(mpi + "--version").out, run_shell("overfit --version").out);
  const Finished refused = run_shell(mpi + "analyze --train 10");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("the training size is 10"));
}

TEST(TrialByKill, AQuickOneHolds) {
  const Finished trial = run_shell(
      "tools/trial-by-kill \"$(command -v overfit)\" enumerate sweep --quick --kills 4 --seed 1 "
      "--mpiexec '" OVERFIT_MPIEXEC "'");
  EXPECT_EQ(trial.status, 0) << trial.err;
  EXPECT_THAT(trial.out, HasSubstr("4 flips"));
}

}  // namespace
}  // namespace overfit::test
