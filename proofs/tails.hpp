// The ground truth for one classifier on many objects, from Pascal's triangle alone.
#pragma once

#include <vector>

#include "overfit/exact/numbers.hpp"

namespace overfit::proofs {

/// C(n, j), and 0 unless 0 <= j <= n. Requires n <= 200.
[[nodiscard]] const Integer& pascal(long n, long j);

/// The partitions that put s of m errors in training.
[[nodiscard]] Integer partitions_with(Split split, long m, long s);

/// The largest P[delta >= eps] over m, and an m that reaches it.
struct WorstTail {
  Rational eps;
  Rational probability;
  long errors = 0;
};

/// For each attainable eps from 0 up. If l = k, entry c is for eps = c / l.
[[nodiscard]] std::vector<WorstTail> worst_tails(Split split);

}  // namespace overfit::proofs
