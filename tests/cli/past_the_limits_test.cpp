#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/program.hpp"

namespace overfit::test {
namespace {

using testing::HasSubstr;

TEST(PastTheLimits, TheFirstResultOfFormatTwoOpensAtItsOwnEps) {
  const Finished run = run_shell("overfit analyze tests/io/samples/result-2.json --format csv");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, HasSubstr(",2/5,109/126,"));
  EXPECT_THAT(run.out, HasSubstr(",3/5,13/21,"));
}

TEST(PastTheLimits, WhatAnOptionCannotDoIsSaid) {
  EXPECT_THAT(run_shell("overfit analyze tests/io/samples/result-2.json --accept estimate").err,
              HasSubstr("give its matrix"));
  EXPECT_THAT(run_shell("overfit analyze --engine event --eps 0.4 --eta 0.1").err,
              HasSubstr("--engine auto on the matrix gives it"));
  expect_refusal(
      "overfit model split-non-chain --objects 60 --classifiers 9 --errors 15 | overfit analyze - "
      "--engine enumerate --accept estimate",
      "only under --engine auto");
}

TEST(PastTheLimits, AFurtherEpsKeepsTheDeepTail) {
  const std::string job =
      "overfit model split-non-chain --objects 80 --classifiers 30 --errors 25 --seed 1 | overfit "
      "analyze - --only overfitting --accept estimate --max-work 2s --max-memory 4K --samples 500 "
      "--format csv --eps ";
  for (const char* eps : {"0.55", "0.05,0.55"})
    EXPECT_THAT(run_shell(fmt::format("{}{} | tail -1 | cut -d, -f2", job, eps)).out,
                HasSubstr("e-6"));
}

}  // namespace
}  // namespace overfit::test
