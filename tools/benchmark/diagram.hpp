// The peer of the engine `event`: a general package for binary decision diagrams, BuDDy.
#pragma once

#include <optional>

#include "overfit/core/error_matrix.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit::benchmark {

struct DiagramCount {
  /// Exact below 2^53.
  double partitions;
  double seconds;
};

/// The partitions into halves on which some column overfits by `eps`. Absent without BuDDy.
[[nodiscard]] std::optional<DiagramCount> count_by_diagram(const ErrorMatrix& matrix,
                                                           const Rational& eps);

}  // namespace overfit::benchmark
