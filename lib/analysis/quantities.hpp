#pragma once

#include "exact/quantity_arithmetic.hpp"
#include "overfit/exact/quantity.hpp"

namespace overfit {

/// Any quantity in the form of an estimate: what is certain has confidence 1, and an enclosure's
/// value is its middle. Throws InputError if it is absent.
[[nodiscard]] Estimate interval_of(const Quantity& quantity);

/// That value, within the ends, for choosing what to show and never for a result. Absent counts as
/// 0.
[[nodiscard]] Rational representative(const Quantity& quantity);

/// What two accounts of one value say together; either may be absent. Enclosures intersect. An
/// estimate gives way to a narrower enclosure that is not wide. Otherwise its interval is cut to
/// what is certain, and its value stays the sample's own.
[[nodiscard]] Quantity narrowest(const Quantity& found, const Quantity& certain);

}  // namespace overfit
