// The event delta >= eps in machine integers, for the splits that a matrix can have.
#pragma once

#include <algorithm>
#include <functional>

#include "overfit/exact/numbers.hpp"

namespace overfit {

/// delta >= eps  <=>  l m - L s >= gap.
[[nodiscard]] inline long gap_of(Split split, const Rational& eps) {
  // Past this, either way, every threshold is at an end of its range.
  const Integer widest = Integer(split.objects()) * (split.objects() + 1);
  const Integer gap = ceil(ratio(eps.get_num(), eps.get_den()) * split.train() * split.control());
  return std::clamp<Integer>(gap, -widest, widest).get_si();
}

/// s(m), cut to [-1, l]: a column overfits when it has at most this many training errors.
[[nodiscard]] inline long threshold_at_gap(Split split, long errors, long gap) {
  const long room = split.train() * errors - gap;
  return room < 0 ? -1 : std::min(room / split.objects(), split.train());
}

/// Calls visit(m, C(L,l) H(m, eps)) for m = 0, ..., L: the number of partitions on which one
/// classifier with m errors overfits. Each step costs a few products of a count by a word.
void for_each_overfitting_count(Split split, const Rational& eps,
                                const std::function<void(long, const Integer&)>& visit);

}  // namespace overfit
