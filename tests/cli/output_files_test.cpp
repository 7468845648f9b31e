#include <fmt/core.h>
#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "support/program.hpp"

namespace overfit::test {
namespace {

/// Runs in a new folder that holds matrix.csv, levels.csv and prior.csv, which must all survive.
void expect_nothing_lost(const std::string& command, const std::string& complaint) {
  const std::string folder = scratch_path("own_files");
  const std::string inside = "cd " + folder + " && ";
  ASSERT_EQ(run_shell("rm -rf " + folder + " && mkdir " + folder + " && " + inside +
                      R"(printf 'a,b\n0,1\n0,0\n' > matrix.csv && printf 'a,1\n' > prior.csv && )"
                      R"(printf 'x,y\n0,1\n1,0\n' > levels.csv)")
                .status,
            0);
  const std::string contents = inside + "cat matrix.csv prior.csv levels.csv";
  const std::string before = run_shell(contents).out;
  expect_refusal(inside + command, complaint);
  EXPECT_EQ(run_shell(contents).out, before) << command;
}

TEST(OutputFiles, NoneReplacesAnInputByAnyName) {
  for (const char* command : {
           "overfit report matrix.csv --figures .",
           "overfit analyze - --save matrix.csv < matrix.csv",
           "overfit analyze matrix.csv --checkpoint ./matrix.csv",
           "overfit report matrix.csv --prior prior.csv --output ../own_files/prior.csv",
           "ln -s matrix.csv link && overfit analyze matrix.csv --save link",
           "ln matrix.csv hard && overfit analyze hard --save matrix.csv",
           "mkdir f && ln -s ../matrix.csv f/ladder.csv && overfit report matrix.csv --figures f",
           "ln matrix.csv c.partial && overfit analyze c.partial --checkpoint c",
           "overfit select levels.csv --figures .",
           "overfit select --matrices matrix.csv,levels.csv --figures .",
           "overfit family stump - --describe levels.csv < levels.csv",
       }) {
    expect_nothing_lost(command, "is an input");
    expect_nothing_lost(command + std::string(" --force"), "is an input");
  }
}

TEST(OutputFiles, NoneReplacesAnother) {
  expect_nothing_lost("overfit report --output both --save ./both", "a file each");
  expect_nothing_lost("overfit report --figures f --output f/ladder.svg", "a file each");
  expect_nothing_lost("ln -s new link && overfit report --output link --save new", "a file each");
  expect_nothing_lost("overfit analyze --save prior.csv >> prior.csv", "already takes");
}

/// Each command that writes, and one of its files.
const std::vector<std::pair<std::string, std::string>> writing_commands{
    {"analyze --save out", "out"},
    {"analyze --checkpoint out", "out"},
    {"analyze --eps 0.4 --vary train=4,5 --figures .", "series-table.tex"},
    {"report --output out --figures new/deep", "out"},
    {"report --bounds sc --figures .", "paper.tex"},
    {"tail --objects 20 --train 10 --errors 5 --eps 0.2 --figures .", "mass.csv"},
    {"compare --families random --bounds sc --save .", "random.json"},
    {"extremal --objects 4 --classifiers 2 --eps 1/2 --witness out", "out"},
    {"family linear " + source_path("tools/examples/ten_points.csv") + " --describe out", "out"},
};

std::string in_new_folder() {
  const std::string folder = scratch_path("outputs");
  EXPECT_EQ(run_shell("rm -rf " + folder + " && mkdir " + folder).status, 0);
  return "cd " + folder + " && ";
}

void expect_refused_with_no_change(const std::string& inside, const std::string& command,
                                   const std::string& complaint) {
  const std::string contents = inside + "find . | sort && find . -type f | sort | xargs cksum";
  const std::string before = run_shell(contents).out;
  expect_refusal(inside + command, complaint);
  EXPECT_EQ(run_shell(contents).out, before) << command;
}

TEST(OutputFiles, OnlyForceReplacesAFileOfTheUser) {
  for (const auto& [arguments, file] : writing_commands) {
    const std::string inside = in_new_folder();
    const std::string command = "overfit " + arguments;
    const auto status_of = [&](const std::string& line) { return run_shell(inside + line).status; };
    ASSERT_EQ(status_of("echo mine > " + file), 0);
    expect_refused_with_no_change(inside, command, "--force");
    EXPECT_EQ(status_of(fmt::format("{} --force && ! grep -x mine {}", command, file)), 0);
    // The file is now overfit's, until it is edited.
    EXPECT_EQ(status_of(command), 0) << command;
    ASSERT_EQ(status_of(fmt::format("sed -i '2,$s/1/2/' {0} && echo >> {0}", file)), 0);
    expect_refused_with_no_change(inside, command,
                                  arguments.ends_with("checkpoint out") ? "damaged" : "--force");
  }
}

TEST(OutputFiles, OwnFilesAreReplacedByAnotherJobOfTheirKindAlone) {
  const std::string inside = in_new_folder();
  const std::string job = "overfit report --figures f --output f/page --save f/result";
  ASSERT_EQ(run_shell(inside + job + " && mv f g && mv g f && " + job + " --train 4").status, 0);
  expect_refused_with_no_change(inside, "overfit report --output f/result", "--force");
  expect_refused_with_no_change(inside, "overfit analyze --save f/page", "--force");
  ASSERT_EQ(run_shell(inside + "cp f/ladder.csv f/mass.csv && echo mine > c.partial").status, 0);
  expect_refused_with_no_change(
      inside, "overfit tail --objects 20 --train 10 --errors 5 --eps 0.2 --figures f", "--force");
  expect_refused_with_no_change(inside, "overfit analyze --checkpoint c", "--force");
}

TEST(OutputFiles, ARefusedJobLeavesNoFolder) {
  const std::string inside = in_new_folder();
  ASSERT_EQ(run_shell(inside + "mkdir old && echo mine > paper.tex").status, 0);
  expect_refused_with_no_change(inside, "overfit report absent --figures a/b/ --checkpoint a/c",
                                "absent");
  expect_refused_with_no_change(inside, "overfit report absent --figures a/../old", "absent");
  expect_refused_with_no_change(inside, "overfit report --bounds sc --figures a/..", "--force");
}

}  // namespace
}  // namespace overfit::test
