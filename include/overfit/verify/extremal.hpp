// The family of few columns that overfits most.
#pragma once

#include <cstdint>

#include "overfit/core/error_matrix.hpp"
#include "overfit/core/run_control.hpp"
#include "overfit/exact/numbers.hpp"
#include "overfit/exact/split.hpp"

namespace overfit {

struct ExtremalOptions {
  static constexpr long max_objects = 1000;
  static constexpr long max_classifiers = 1000;

  /// Where a full search is out of reach, climb for about 10 s of one core and do not refuse.
  /// Each family is counted exactly, so a large one may get fewer columns than it is allowed.
  bool local_search = false;
  /// For those climbs.
  std::uint64_t seed = 0;
  /// As in `CountOptions`. A search that outruns its estimate is given up at twice this.
  long max_work_seconds = 1000;
  RunControl run;
};

struct Extremal {
  Split split;
  long max_classifiers = 0;
  Rational eps;
  ErrorMatrix witness;
  /// The witness's pessimistic R_eps. Unless `exact()`, it is only a lower bound on the largest.
  Rational value;
  /// No family passes this: `value` after a full search, and otherwise min(1, D max H).
  Rational at_most;

  [[nodiscard]] bool exact() const { return value == at_most; }
};

/// The largest pessimistic R_eps = P[delta >= eps] of any family of at most `max_classifiers`
/// columns, by branch and bound over how often each row occurs. A full search takes up to 120
/// objects and 16 columns, within the limit on work; none is needed if a family attains
/// min(1, D max H). The result does not depend on the threads. Throws InputError for a count or a
/// limit below 1, LimitError for a search that is out of reach, and Interrupted.
[[nodiscard]] Extremal extremal_family(Split split, long max_classifiers, const Rational& eps,
                                       const ExtremalOptions& options = {});

}  // namespace overfit
