// The event delta >= eps in machine integers, for the splits that a matrix can have.
#pragma once

#include <algorithm>

#include "overfit/exact/numbers.hpp"
#include "overfit/exact/split.hpp"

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

}  // namespace overfit
