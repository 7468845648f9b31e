#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "counting/engine.hpp"
#include "overfit/exact/quantity.hpp"

namespace overfit::test {

/// High enough that none of thousands of checks fails by chance.
inline const Rational all_but_sure = 1 - ratio(1, 1'000'000'000);

inline void expect_inside(const Estimate& estimate, const Rational& truth) {
  EXPECT_LE(estimate.lower, truth);
  EXPECT_GE(estimate.upper, truth);
}

inline CountProblem sampled_job(const ErrorMatrix& matrix, Split split, const std::string& rule) {
  return {matrix, split, rank_columns(Rule::named(rule), matrix, split), "sample"};
}

inline ErrorMatrix coin_matrix(long objects, long count, unsigned errs_of_ten) {
  std::mt19937_64 random(objects + count);
  std::vector<std::string> columns(count, std::string(objects, '0'));
  for (std::string& column : columns) {
    for (char& cell : column) cell = random() % 10 < errs_of_ten ? '1' : '0';
  }
  return ErrorMatrix::from_columns(columns);
}

/// Each column is `flips` random flips from one of the last `reach`. They come shuffled.
inline ErrorMatrix wandering_matrix(long objects, long count, long flips, long reach = 1) {
  std::mt19937_64 random(objects + count + flips);
  std::vector<std::string> columns{std::string(objects, '0')};
  std::fill_n(columns[0].begin(), objects / 5, '1');
  while (std::ssize(columns) < count) {
    std::string column = columns.rbegin()[random() % std::min(reach, std::ssize(columns))];
    for (long flip = 0; flip < flips; ++flip) column[random() % objects] ^= 1;
    columns.push_back(column);
  }
  for (long i = 1; i < count; ++i) columns[i].swap(columns[random() % (i + 1)]);
  return ErrorMatrix::from_columns(columns);
}

}  // namespace overfit::test
