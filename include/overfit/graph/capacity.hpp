// The capacity (VC dimension) and the growth function of a matrix: Vapnik and Chervonenkis, 1971;
// Sauer, 1972. Both are measured on the matrix's own objects, so they are only lower limits for the
// family that it was drawn from.
#pragma once

#include <cstddef>
#include <vector>

#include "overfit/core/error_matrix.hpp"
#include "overfit/core/run_control.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit {

/// C(n,0) + ... + C(n,h), the most vectors that a family of capacity h can show on n objects. It is
/// 1 at h = 0, and 2^n for h >= n. Takes min(n, h) steps on integers of the result's size. Throws
/// InputError if n or h is negative, and LimitError if both are above 100,000.
[[nodiscard]] Integer sauer_sum(long objects, long capacity);

/// The growth function at n: the most distinct vectors that the columns show on any n objects.
struct GrowthValue {
  long objects = 0;  ///< n.
  /// Some n objects show this many. It is the true value if `exact()`, and else a lower bound.
  std::size_t growth = 0;
  /// The true value is certainly no larger.
  std::size_t at_most = 0;
  /// `sauer_sum` at n and `Capacity::at_most`.
  Integer sauer;

  [[nodiscard]] bool exact() const { return growth == at_most; }
};

struct Capacity {
  ErrorMatrix matrix;
  /// The size of `shattered`. It is the capacity if `exact()`, and else a lower bound.
  long capacity = 0;
  /// The capacity is certainly no larger.
  long at_most = 0;
  /// Objects, ascending, on which the columns show all 2^capacity vectors.
  std::vector<long> shattered;
  /// For n from 1 to min(L, `CapacityOptions::max_size`), and for n = L.
  std::vector<GrowthValue> growth;

  [[nodiscard]] bool exact() const { return capacity == at_most; }
};

struct CapacityOptions {
  /// The work allowed to the search for the capacity, and as much again to the growth function.
  /// It counts operations, at 10^9 to the second, so a result is the same on any machine and any
  /// number of threads. Past it a value is a lower bound; 0 leaves only a greedy choice of objects.
  long max_work_seconds = 5;
  /// The largest n below L at which to give the growth function.
  long max_size = 100;
  RunControl run;
};

/// The size h of the largest set of objects that the columns shatter, and the growth function.
/// Settling either at n objects may visit C(L, n - 1) sets, at O(D ceil(L / 64)) each. Throws
/// InputError for a negative option, and Interrupted.
[[nodiscard]] Capacity measure_capacity(const ErrorMatrix& matrix,
                                        const CapacityOptions& options = {});

}  // namespace overfit
