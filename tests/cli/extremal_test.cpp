#include <gmock/gmock.h>

#include <string>

#include "support/program.hpp"

namespace overfit {
namespace {

using testing::HasSubstr;

TEST(ExtremalCommand, TheWitnessFileHasThatR) {
  const std::string path = test::scratch_path("witness.csv");
  EXPECT_THAT(
      test::run_shell("overfit extremal --objects 8 --classifiers 3 --eps 1/2 --witness " + path)
          .out,
      HasSubstr("47/70"));
  EXPECT_THAT(test::run_shell("overfit analyze --eps 1/2 --format json " + path).out,
              HasSubstr(R"("overfitting":{"kind":"exact","value":"47/70")"));
}

TEST(ExtremalCommand, ARefusalNamesItsWaysOn) {
  const test::Finished run =
      test::run_shell("overfit extremal --objects 40 --classifiers 8 --eps 0.3");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, testing::AllOf(HasSubstr("--max-work"), HasSubstr("--local-search")));
}

}  // namespace
}  // namespace overfit
