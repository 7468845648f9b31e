#include <gtest/gtest.h>

#include <random>

#include "overfit/counting/count_outcomes.hpp"
#include "overfit/families/families.hpp"
#include "support/expect_error.hpp"
#include "support/property.hpp"
#include "support/reference.hpp"

namespace overfit {
namespace {

std::vector<std::string> coin_columns(long objects, std::size_t count, long seed) {
  std::mt19937_64 random(seed);
  std::vector<std::string> columns(count, std::string(objects, '0'));
  for (std::string& column : columns) {
    for (char& cell : column) cell = random() % 3 == 0 ? '1' : '0';
  }
  return columns;
}

/// Each column flips the next `step` objects of the one before it.
ErrorMatrix flipped_in_steps(long objects, long step, long seed) {
  std::vector<std::string> columns = coin_columns(objects, 1, seed);
  for (long object = 0; object < objects; ++object) {
    if (object % step == 0) columns.push_back(columns.back());
    columns.back()[object] ^= '0' ^ '1';
  }
  return ErrorMatrix::from_columns(columns);
}

std::string engine_picked(const ErrorMatrix& matrix, long train) {
  return count_outcomes(matrix, {Objects{matrix.objects()}, Train{train}}, Rule::pessimistic())
      .provenance()
      .engine;
}

TEST(Planner, PicksTheEngineThatSuitsTheFamily) {
  EXPECT_EQ(engine_picked(ten_points_matrix(), 5), "enumerate");
  EXPECT_EQ(engine_picked(ErrorMatrix::from_columns(coin_columns(22, 300, 1)), 11), "enumerate");
  EXPECT_EQ(engine_picked(ErrorMatrix::from_columns(coin_columns(70, 4, 1)), 35), "sweep");
  EXPECT_EQ(engine_picked(flipped_in_steps(120, 1, 1), 60), "chain");
}

TEST(Planner, NamesTheWaysOnWhenNothingIsInReach) {
  const auto matrix = ErrorMatrix::from_columns(coin_columns(70, 60, 1));
  EXPECT_THAT(
      [&] {
        return count_outcomes(matrix, {Train{35}, Control{35}}, Rule::first(),
                              {.limits = {.max_work_seconds = 1}});
      },
      testing::ThrowsMessage<LimitError>(
          testing::ContainsRegex("1.12e20 partitions.*max_work_seconds.*engine = sample")));
}

TEST(Planner, RefusesAnEngineThatDoesNotFit) {
  EXPECT_ERROR(InputError,
               count_outcomes(ten_points_matrix(), {Train{5}, Control{5}}, Rule::first(),
                              {.engine = Engine::chain}),
               "chain");
  EXPECT_ERROR(InputError, engine_named("fast"), "'fast'");
}

TEST(Engines, SweepEqualsEnumerateBeyondTheTwin) {
  test::for_all(12, [] {
    const Split split = test::draw_split(test::draw(18, 22));
    const ErrorMatrix matrix = test::draw_matrix(split.objects(), 25);
    const Rule rule = Rule::named(reference::all_rules[test::draw(0, 4)]);
    EXPECT_EQ(count_outcomes(matrix, split, rule, {.engine = Engine::sweep}).outcomes(),
              count_outcomes(matrix, split, rule, {.engine = Engine::enumerate}).outcomes());
  });
}

TEST(Engines, SweepEqualsChainOnBothSidesOfEachWordSize) {
  // C(L, L/2) passes 2^64 at L = 68 and 2^128 at L = 132.
  for (const long objects : {67, 68, 131, 132}) {
    const Split split(Objects{objects}, Train{objects / 2});
    const ErrorMatrix matrix = flipped_in_steps(objects, objects / 6, objects);
    for (const Rule& rule : {Rule::pessimistic(), Rule::discrepancy()}) {
      EXPECT_EQ(count_outcomes(matrix, split, rule, {.engine = Engine::sweep}).outcomes(),
                count_outcomes(matrix, split, rule, {.engine = Engine::chain}).outcomes());
    }
  }
}

}  // namespace
}  // namespace overfit
