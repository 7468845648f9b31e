#pragma once

#include <string>
#include <vector>

#include "overfit/bounds/prior.hpp"
#include "overfit/exact/note.hpp"
#include "overfit/exact/quantity.hpp"

namespace overfit {

struct Analysis;

struct OccamOptions {
  Rational eta{1, 20};
  /// Whether to find `OccamFailure::any`, which takes a count for each form of the bound.
  bool count_failures = true;
};

/// The bound fails for a column when its delta is above its penalty. A mass of 0 gives no penalty.
struct OccamColumn {
  Quantity mass;
  /// `occam_penalty`. Absent unless l = k.
  Quantity penalty;
  /// The least t with P[delta > t] <= eta p. Delta passes it exactly when the column's errors in
  /// control pass `occam_control_errors`.
  Quantity exact_penalty;
};

/// The probability that one form of the bound fails: chosen <= any <= eta.
struct OccamFailure {
  Quantity chosen;  ///< For the column that learning chooses. Absent without a law.
  Quantity any;     ///< For some column.
};

/// What follows from a sampled law or a sampled count is an estimate.
struct OccamReport {
  /// The prior's name.
  std::string prior;
  Rational eta;
  std::vector<OccamColumn> columns;
  /// E ln(1 / p) of the chosen column, and the mean of its `penalty`. Absent if a column of mass 0
  /// can be chosen, or if the masses differ and there is no law.
  Quantity cross_entropy;
  Quantity mean_penalty;
  /// E ln(1 / q), the least that any prior can make of `cross_entropy`. Absent without a law.
  Quantity entropy;
  OccamFailure failure;  ///< Absent unless l = k.
  OccamFailure exact_failure;
  /// What was left out and why.
  std::vector<Note> notes;
};

/// Occam's razor beside the truth. It counts with the analysis's options; a count that is past a
/// limit is left absent with a note. Throws InputError unless
/// 0 < eta < 1 and the prior is one of the analysis's matrix; and Interrupted.
[[nodiscard]] OccamReport occam_report(const Analysis& analysis, const Prior& prior,
                                       const OccamOptions& options = {});

}  // namespace overfit
