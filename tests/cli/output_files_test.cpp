#include <gmock/gmock.h>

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
  }
}

TEST(OutputFiles, NoneReplacesAnother) {
  expect_nothing_lost("overfit report --output both --save ./both", "a file each");
  expect_nothing_lost("overfit report --figures f --output f/ladder.svg", "a file each");
  expect_nothing_lost("ln -s new link && overfit report --output link --save new", "a file each");
  expect_nothing_lost("overfit analyze --save prior.csv >> prior.csv", "already takes");
}

}  // namespace
}  // namespace overfit::test
