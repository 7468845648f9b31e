#include <gmock/gmock.h>

#include "support/program.hpp"

namespace overfit {
namespace {

using testing::HasSubstr;

std::string bound_json(const std::string& words) {
  return test::run_shell("overfit bound " + words + " --format json").out;
}

TEST(BoundCommand, EpsInThePlaceOfTrainGivesTheSize) {
  // ln(92 * 30) / 0.1^2 = 792.3.
  EXPECT_THAT(bound_json("finite --eps 0.1 --count 92 --eta 0.05"), HasSubstr("\"train\": 793,"));
  EXPECT_THAT(bound_json("iid --eps 1 --capacity 3 --eta 0.05"), HasSubstr("\"train\": 150,"));
  EXPECT_THAT(bound_json("iid --eps 1 --excess-risk --capacity 3 --eta 0.05"),
              HasSubstr("\"train\": 773,"));
  EXPECT_THAT(bound_json("sauer --objects 10 --count 92"), HasSubstr("\"capacity\": 3,"));
}

TEST(BoundCommand, AFormOutsideItsConditionsIsNull) {
  EXPECT_THAT(bound_json("occam --train 100 --control 37 --train-errors 3 --prior 1 --eta 0.05"),
              HasSubstr("\"penalty\": null"));
  const auto sauer = test::run_shell("overfit bound sauer --objects 3 --capacity 2 --format json");
  EXPECT_THAT(sauer.out, HasSubstr("\"factorial\": null"));
  EXPECT_THAT(sauer.err, HasSubstr("L >= h + 2"));
}

TEST(BoundCommand, InvertsTheTail) {
  EXPECT_THAT(
      bound_json("inversion --train 1000 --train-errors 50 --ghost 4000 --capacity 10 --eta 0.05"),
      HasSubstr("381/2000"));
}

TEST(BoundCommand, Refusals) {
  const std::string bound = "overfit bound ";
  test::expect_refusal(bound + "capacity --train 10 --capacity 59 --eta 0.05", "59");
  test::expect_refusal(bound + "finite --train 9 --control 8 --count 5 --eta 0.05", "l = k");
  test::expect_refusal(bound + "occam --train 9 --control 8 --prior 1 --eta 0.05", "l = k");
  test::expect_refusal(bound + "finite --count 5 --eta 0.05", "one of --train");
  test::expect_refusal(bound + "finite --train 9 --count 2.5 --eta 0.05", "whole");
  test::expect_refusal(bound + "serfling --train 9", "two of");
  test::expect_refusal(bound + "occam --eps 0.1 --train-errors 2 --prior 1 --eta 0.05",
                       "--train-error-rate");
}

}  // namespace
}  // namespace overfit
