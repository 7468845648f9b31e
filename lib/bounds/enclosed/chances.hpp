// Hypergeometric probabilities as intervals, in a time that does not grow with their digits.
#pragma once

#include <algorithm>
#include <vector>

#include "bounds/enclosed/interval.hpp"
#include "overfit/exact/split.hpp"

namespace overfit::enclosed {

/// The factorials up to L, for the splits that a matrix can have.
class Chances {
 public:
  static constexpr long operations_per_object = 120;
  static constexpr long bytes_per_object = sizeof(Wide);

  explicit Chances(Split split);

  /// 1 / n!.
  [[nodiscard]] const Wide& inverse_factorial(long n) const { return inverse_factorials_[n]; }
  /// C(n, j), which is 0 unless 0 <= j <= n.
  [[nodiscard]] Wide choose(long n, long j) const;
  /// 1 / C(L, l).
  [[nodiscard]] const Wide& of_one_partition() const { return of_one_partition_; }

 private:
  std::vector<Wide> inverse_factorials_;
  Wide of_one_partition_;
};

/// The partitions that draw so many training objects from a pool, and agree on all other objects.
/// Its functions give their share of all partitions, by the number of marked objects drawn.
class Draws {
 public:
  Draws(const Chances& chances, long objects, long marked, long drawn);

  /// The range of that number. It is empty if there is no such partition.
  [[nodiscard]] long first() const { return std::max(0L, drawn_ - plain_); }
  [[nodiscard]] long last() const { return std::min(marked_, drawn_); }

  [[nodiscard]] Wide all() const;
  [[nodiscard]] Wide exactly(long count) const;
  [[nodiscard]] Wide at_most(long count) const;

  /// The most operations of `at_most`, when the range has this length.
  [[nodiscard]] static long tail_cost(long spread);

 private:
  /// `at_most`, for a count that is not above the mode.
  [[nodiscard]] Wide falling_tail(long count) const;

  const Chances* chances_;
  long marked_;
  long plain_;
  long drawn_;
  Wide numerator_;
};

}  // namespace overfit::enclosed
