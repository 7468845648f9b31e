// What both searches for the extremal family are asked, and what they answer.
#pragma once

#include <string>
#include <vector>

#include "overfit/exact/numbers.hpp"
#include "overfit/exact/split.hpp"

namespace overfit::verify {

struct ExtremalProblem {
  ExtremalProblem(Split sizes, long most_columns, Rational least_gap);

  Split split;
  long columns;
  Rational eps;
  /// T for each m: a column overfits with at most T training errors.
  std::vector<long> thresholds;
  /// The values of m with H(m) > 0, the largest H first. A column that never overfits cannot
  /// raise R.
  std::vector<long> useful_errors;
  /// min(1, D max H).
  Rational at_most;
};

/// A string of '0' and '1' for each column. Two may be equal.
using DigitColumns = std::vector<std::string>;

void sort_by_falling_errors(DigitColumns& columns);

struct FoundFamily {
  DigitColumns columns;
  /// Its pessimistic R.
  Rational value;
};

/// The one column with the largest H.
[[nodiscard]] FoundFamily worst_column(const ExtremalProblem& problem);

}  // namespace overfit::verify
