#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "io/write/describe.hpp"
#include "overfit/analysis/analyze.hpp"
#include "overfit/counting/count_outcomes.hpp"
#include "overfit/exact/error.hpp"
#include "overfit/exact/numbers.hpp"
#include "overfit/verify/verify.hpp"
#include "support/expect_error.hpp"
#include "support/reference.hpp"
#include "verify/all_families.hpp"
#include "verify/extremal/problem.hpp"

namespace overfit {
namespace {

Rational pessimistic_r(const ErrorMatrix& matrix, Split split, const Rational& eps) {
  return count_outcomes(matrix, split, Rule::pessimistic(), {.run = {.threads = 1}})
      .overfitting_probability(eps);
}

/// The branch and bound alone, with no good family to start from.
verify::FoundFamily searched_fully(Split split, long columns, const Rational& eps,
                                   long threads = 1) {
  const verify::ExtremalProblem problem(split, columns, eps);
  return search_fully(problem, worst_column(problem), 1000, {.threads = threads}).value();
}

std::string written(const Extremal& result, Format format) {
  return written(describe(result), format);
}

TEST(Extremal, IsTheLargestOverEveryFamily) {
  for (const auto& [objects, columns] : {std::pair{2, 4}, {4, 7}, {5, 4}, {7, 3}, {11, 2}}) {
    for (long train = 1; train < objects; ++train) {
      const Split split(Objects{objects}, Train{train});
      std::vector<Rational> grid = attainable_eps(split);
      grid.insert(grid.end(), {ratio(-1, 3), ratio(1, 100), 2});
      std::vector<Rational> largest(grid.size());
      for_each_family({objects}, columns, [&](const ErrorMatrix& matrix) {
        const OutcomeLaw law =
            count_outcomes(matrix, split, Rule::pessimistic(), {.run = {.threads = 1}});
        for (std::size_t i = 0; i < grid.size(); ++i) {
          largest[i] = std::max(largest[i], law.overfitting_probability(grid[i]));
        }
      });
      for (std::size_t i = 0; i < grid.size(); ++i) {
        const verify::FoundFamily found = searched_fully(split, columns, grid[i]);
        ASSERT_EQ(found.value, largest[i]) << objects << ' ' << train << ' ' << grid[i];
        ASSERT_LE(found.columns.size(), columns);
        ASSERT_EQ(pessimistic_r(ErrorMatrix::from_columns(found.columns), split, grid[i]),
                  found.value);
      }
    }
  }
}

TEST(Extremal, TheWitnessAttainsTheValue) {
  const Split split(Objects{8}, Train{4});
  const Extremal result = extremal_family(split, 3, Rational(2, 4));
  EXPECT_EQ(result.value, ratio(47, 70));
  EXPECT_TRUE(result.exact());
  EXPECT_EQ(reference::overfitting(reference::outcomes(result.witness, split, "pessimistic"),
                                   result.witness, split, ratio(1, 2)),
            result.value);
  EXPECT_EQ(extremal_family(split, 3, 2).value, 0);
  EXPECT_EQ(extremal_family(split, 1000, 0).witness.classifiers(), 1);
}

TEST(Extremal, CountsPassSixtyFourBits) {
  const Split split(Objects{90}, Train{40});
  const verify::FoundFamily found = searched_fully(split, 2, ratio(2, 5));
  EXPECT_EQ(found.columns.size(), 2);
  EXPECT_EQ(pessimistic_r(ErrorMatrix::from_columns(found.columns), split, ratio(2, 5)),
            found.value);
}

TEST(Extremal, TheThreadsChangeNothing) {
  const Split split(Objects{12}, Train{6});
  const verify::FoundFamily one = searched_fully(split, 4, ratio(1, 3));
  EXPECT_EQ(searched_fully(split, 4, ratio(1, 3), 3).columns, one.columns);
  const auto whole = [&](long threads) {
    return extremal_family(split, 4, ratio(1, 3), {}, {.threads = threads});
  };
  const Extremal result = whole(1);
  EXPECT_EQ(result.value, one.value);
  EXPECT_EQ(written(whole(3), Format::json), written(result, Format::json));
}

TEST(Extremal, PastItsReachItRefusesOrMarksALowerBound) {
  const Split split(Objects{16}, Train{8});
  ExtremalOptions options{.max_work_seconds = 1};
  EXPECT_ERROR(LimitError, extremal_family(split, 10, ratio(1, 2), options), "local_search");
  EXPECT_ERROR(LimitError, extremal_family(split, 17, ratio(1, 2), options), "16 columns");
  options.local_search = true;
  const Extremal result = extremal_family(split, 10, ratio(1, 2), options);
  EXPECT_FALSE(result.exact());
  EXPECT_EQ(result.value, pessimistic_r(result.witness, split, ratio(1, 2)));
  EXPECT_GT(result.value, searched_fully(split, 4, ratio(1, 2)).value);
  EXPECT_EQ(result.at_most, 10 * overfitting_probability(split, 8, ratio(1, 2)));
  const Extremal exact = extremal_family(split, 2, ratio(1, 2), options);
  for (const Format format : {Format::text, Format::json, Format::csv, Format::latex}) {
    EXPECT_THAT(written(result, format), testing::HasSubstr("lower bound"));
    EXPECT_THAT(written(exact, format), testing::Not(testing::HasSubstr("lower bound")));
  }
}

TEST(Extremal, ASearchThatOutrunsItsLimitIsGivenUp) {
  const verify::ExtremalProblem problem(Split(Objects{16}, Train{8}), 10, ratio(1, 2));
  EXPECT_FALSE(search_fully(problem, worst_column(problem), 0, {.threads = 2}));
}

TEST(Extremal, ASearchCanBeStopped) {
  const verify::ExtremalProblem problem(Split(Objects{16}, Train{8}), 10, ratio(1, 2));
  StopSource stop;
  const RunControl run{
      .threads = 1, .stop = stop.get_token(), .progress = [&](const Progress& now) {
        if (now.stage == "searching families") stop.request_stop();
      }};
  EXPECT_ERROR(Interrupted, search_fully(problem, worst_column(problem), 1000, run), "interrupted");
}

TEST(Extremal, BadInputIsNamed) {
  const Split split(Objects{8}, Train{4});
  EXPECT_ERROR(InputError, extremal_family(split, 0, 1), "classifiers");
  EXPECT_ERROR(InputError, extremal_family(split, 2, 1, {.max_work_seconds = 0}), "max_work");
  EXPECT_ERROR(LimitError, extremal_family(Split(Objects{1001}, Train{4}), 2, 1), "1000");
  EXPECT_ERROR(InputError, written(extremal_family(split, 1, 1), Format::dot), "dot");
}

}  // namespace
}  // namespace overfit
