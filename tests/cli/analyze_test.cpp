#include <gmock/gmock.h>

#include <algorithm>

#include "support/program.hpp"

namespace overfit::test {
namespace {

using testing::HasSubstr;

TEST(AnalyzeCommand, WritesFractionsInJsonAndCsv) {
  EXPECT_THAT(run_shell("overfit analyze --eps 0.4 --format json").out,
              HasSubstr(R"("overfitting":{"kind":"exact","value":"109/126",)"
                        R"("decimal":"0.86507936507936507937"})"));
  const std::string csv = run_shell("overfit analyze --eps 2/5 --format csv").out;
  EXPECT_THAT(csv, testing::StartsWith("eps,overfitting,uniform,union,vc,exponential,splitting,"));
  EXPECT_THAT(csv, HasSubstr(",0.86507936507936507937,"));
  EXPECT_THAT(csv, HasSubstr(",2/5,109/126,"));
}

TEST(AnalyzeCommand, WritesATableForAPaper) {
  EXPECT_THAT(run_shell("overfit analyze --eps 0.8 --format latex").out,
              HasSubstr("$0.8$ & $0.2460$ & $0.3413$ & $0.6667$ & $2.190$$^{*}$"));
}

TEST(AnalyzeCommand, ShowsTheIntervalOfASampledQuantile) {
  EXPECT_THAT(run_shell("overfit analyze --engine sample --samples 50 --eta 0.001").out,
              HasSubstr("its interval has confidence"));
}

TEST(AnalyzeCommand, ReadsAPriorWithDecimalCommas) {
  EXPECT_THAT(run_shell(R"(printf 'a1;0,5\na2;0,25\n' | overfit analyze --prior -)").err,
              HasSubstr("with the sum 3/4"));
}

TEST(AnalyzeCommand, TextFitsAScreen) {
  const std::string text =
      run_shell("overfit analyze tools/examples/wdbc30_matrix.csv --train 4").out;
  EXPECT_LE(std::ranges::count(text, '\n'), 24);
  EXPECT_THAT(text, HasSubstr("loses"));
}

TEST(AnalyzeCommand, PrintsTheSameBytesOnAnyThreads) {
  const std::string job =
      "overfit analyze tools/examples/wdbc30_matrix.csv --train 6 --format json";
  const Finished one = run_shell(job + " --threads 1");
  EXPECT_EQ(one.status, 0);
  EXPECT_EQ(one.out, run_shell(job + " --threads 3").out);
}

TEST(AnalyzeCommand, RefusesBadUsage) {
  expect_refusal("overfit analyze absent.csv", "absent.csv");
  expect_refusal("overfit analyze --train 58", "58");
  expect_refusal("overfit analyze --train 2.5", "--train: '2.5'");
  expect_refusal("overfit analyze --eps 0.1,,0.2", "empty item");
  expect_refusal("overfit analyze --eps 0,05", "decimal comma");
  expect_refusal("overfit analyze --eps 1/0", "1/0");
  expect_refusal("overfit analyze --rule best", "'best'");
  expect_refusal("overfit analyze --format dot", "'dot'");
  expect_refusal("overfit analyze --max-work soon", "'soon'");
  expect_refusal("overfit analyze --threads -1", "-1");
  expect_refusal("overfit analyze --trian 3", "--trian");
  expect_refusal("overfit analyze >/dev/full", "cannot write");
}

TEST(Program, EndsWithStatus130OnAnInterrupt) {
  // The program opens the pipe only once its signals are set up, and then waits on it.
  const std::string pipe = scratch_path("pipe");
  EXPECT_EQ(run_shell("set -m; mkfifo " + pipe + "; overfit analyze " + pipe + " & exec 3>" + pipe +
                      "; kill -INT $!; wait $!")
                .status,
            130);
}

TEST(Program, EveryCommandHasAnExampleAndIsInTheManPage) {
  const Finished run = run_shell(R"(
    for command in $(overfit --help | sed -n '/^Subcommands:/I,/^$/s/^  \([a-z]\+\) .*/\1/p'); do
      overfit "$command" --help | grep -A9 '^Example:' | grep -c "overfit $command" || exit 1
      grep -qx ".B $command" tools/cli/overfit.1 || exit 1
    done)");
  EXPECT_EQ(run.status, 0);
  EXPECT_NE(run.out, "");
}

TEST(TailCommand, ReadsEpsExactly) {
  const std::string sizes = "overfit tail --objects 40 --train 20 --errors 1 --format json";
  EXPECT_THAT(run_shell(sizes + " --eps 0.05").out,
              HasSubstr(R"("probability": {"kind":"exact","value":"1/2")"));
  EXPECT_THAT(run_shell(sizes + " --at 0.5 --side point").out,
              HasSubstr(R"("probability": {"kind":"exact","value":"0")"));
  expect_refusal(sizes, "--at");
  expect_refusal("overfit tail --objects 10 --train 5 --errors 11 --at 1", "11");
  expect_refusal("overfit tail --objects 1e15 --train 1e14 --errors 1e14 --at 1e13", "limit");
}

}  // namespace
}  // namespace overfit::test
