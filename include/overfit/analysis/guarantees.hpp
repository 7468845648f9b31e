#pragma once

#include <string>
#include <vector>

#include "overfit/bounds/prior.hpp"
#include "overfit/exact/quantity.hpp"

namespace overfit {

struct Analysis;

/// The least value t of delta at which a combinatorial upper bound gives P[delta > t] <= eta.
struct BoundGuarantee {
  std::string name;
  /// Absent if the bound was skipped or is past its limits. Of an enclosure, the upper end is a
  /// promise. For a UserBound it is never below 0.
  Quantity value;
  /// Whether it is certainly less than the truth's own value.
  bool is_violated = false;
};

/// The ladder, inverted: the overfitting that is exceeded with probability at most eta. No least
/// eps has P[delta >= eps] <= eta, so each of the first four is the least t with P[delta > t] <=
/// eta, by its rung's account of that probability. Such a t is a value that delta takes.
/// Each is marked by `Quantity::as_guarantee`. A sampled learner has only the first.
struct Guarantees {
  Rational eta;
  Quantity overfitting;  ///< Of the kind that the law allows, and absent without one.
  Quantity uniform;      ///< Likewise.
  Quantity union_bound;
  Quantity vc;
  Quantity exponential;  ///< `finite_penalty`. Absent unless l = k.
  Quantity serfling;     ///< `serfling_penalty`.

  // Occam's razor promises each column something else. These are means over what learning chooses.

  /// The prior's name.
  std::string prior;
  /// Of `occam_penalty`. Absent unless l = k, if a column of mass 0 can be chosen, or if the masses
  /// differ and there is no law.
  Quantity occam;
  /// Of `occam_control_errors` / k - s / l, where a mass of 0 allows k errors. Absent without a
  /// law.
  Quantity exact_occam;

  /// One for each upper bound of the analysis, in its order.
  std::vector<BoundGuarantee> bounds;
};

/// Counts nothing anew; costs about as much as 4 log2(l k) points of the curve. Throws InputError
/// unless 0 < eta < 1 and the prior is one of the analysis's matrix, LimitError past the analysis's
/// limit on work, and Interrupted.
[[nodiscard]] Guarantees invert_ladder(const Analysis& analysis, const Rational& eta,
                                       const Prior& prior);

}  // namespace overfit
