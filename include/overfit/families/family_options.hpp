#pragma once

#include <cstdint>
#include <optional>

#include "overfit/core/run_control.hpp"

namespace overfit {

/// What the families that are built from data share. Each lists its distinct error vectors by
/// error count, then by their sets of errors in lexicographic order, and names them a1, a2, ...
struct FamilyOptions {
  /// Keep only the columns with at most this many errors. A learner can choose the others too, so
  /// the result is another family, with another probability of overfitting.
  std::optional<long> max_errors;
  /// A family that may have more columns than this, or that needs more than 1000 times as many
  /// steps, is refused with LimitError. The limits of ErrorMatrix hold whatever this is.
  std::uint64_t max_classifiers = 2'000'000;
  RunControl run;
};

}  // namespace overfit
