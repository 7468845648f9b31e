// What both searches for the extremal family are asked, and what they answer.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "overfit/core/run_control.hpp"
#include "overfit/exact/numbers.hpp"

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

// Branch and bound over the tree of families. Both functions require a problem within the limits
// of row_blocks.hpp, and take the best family that is known.

struct SearchForecast {
  Integer operations;
  /// The family to start from: the one that was known, or a better one from the sample.
  FoundFamily start;
};

/// The operations of `search_fully`, from a seeded sample of each level of the tree. It ends with
/// the first level that takes the sum past the limit.
[[nodiscard]] SearchForecast forecast_search(const ExtremalProblem& problem,
                                             const FoundFamily& known, long max_work_seconds,
                                             const RunControl& run);

/// A family with the largest R; or nothing, once the work is past twice the limit.
[[nodiscard]] std::optional<FoundFamily> search_fully(const ExtremalProblem& problem,
                                                      const FoundFamily& known,
                                                      long max_work_seconds, const RunControl& run);

struct Allowance {
  long operations = 0;
  /// Whether a family with too many kinds of rows for a BlockCounter goes to the counting engines.
  /// Their forecast alone can take a good part of a second.
  bool engines = false;
};

/// The best family of a few seeded hill climbs, which share the allowance. Each family is
/// counted exactly; where that would cost too much, a climb has fewer columns.
[[nodiscard]] FoundFamily search_locally(const ExtremalProblem& problem, Allowance allowance,
                                         std::uint64_t seed, const RunControl& run);

}  // namespace overfit::verify
