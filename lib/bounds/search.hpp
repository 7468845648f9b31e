// The least whole number with a property.
#pragma once

#include <functional>

#include "overfit/core/run_control.hpp"
#include "overfit/exact/quantity.hpp"

namespace overfit {

/// The least x in [low, high] with holds(x), for a property that stays once it holds. It is taken
/// to hold at `high`, unasked. The calls are about twice the logarithm of the distance from
/// `guess`.
[[nodiscard]] long least_that_holds(long low, long high, long guess,
                                    const std::function<bool(long)>& holds);

/// The least size from `first` on with penalty(size, bits) <= eps, for an irrational penalty that
/// falls from there on. Throws LimitError past 5 10^17.
[[nodiscard]] long least_size_of_falling(long first, const Rational& eps,
                                         const std::function<Enclosure(long, long)>& penalty);

/// The least size that will do, with no monotony assumed. may_do(a, b) is true if any size in
/// [a, b] will do, and may also be true if none will, unless a = b. Throws LimitError past `last`.
[[nodiscard]] long least_size_of_any(long last, const Rational& eps, const RunControl& run,
                                     const std::function<bool(long, long)>& may_do);

}  // namespace overfit
