// Questions about a real number that is known through enclosures, settled by raising the precision.
// The caller must have ruled out the boundary case, which no precision settles: each call throws
// LimitError past 2^20 bits.
#pragma once

#include <functional>

#include "overfit/exact/quantity.hpp"

namespace overfit {

/// Encloses one number at any precision in bits.
using Real = std::function<Enclosure(long)>;

/// x < y, for x != y.
[[nodiscard]] bool is_below(const Real& x, const Real& y);
[[nodiscard]] bool is_below(const Real& x, const Rational& y);

/// floor(x), for an x that is not whole.
[[nodiscard]] Integer floor_of(const Real& x);

/// ln x for x > 0, with about `bits` correct bits even if x is very near 1.
[[nodiscard]] Enclosure log_of(const Rational& x, long bits = Enclosure::default_bits);

}  // namespace overfit
