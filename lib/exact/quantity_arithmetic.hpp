// Arithmetic on quantities of any kind. A result has the weaker kind of its parts, and is absent if
// one of them is. The interval from two estimates holds when both of theirs do. An estimate has a
// number of its own only if both parts have one.
#pragma once

#include <optional>

#include "overfit/exact/quantity.hpp"

namespace overfit {

/// An enclosure, or the exact value if the ends are the same.
[[nodiscard]] Quantity between(const Rational& lower, const Rational& upper);

/// The number that `Quantity::decimal` prints, as a fraction.
[[nodiscard]] std::optional<Rational> one_number(const Quantity& quantity);

/// Whether it is an enclosure whose ends differ when rounded to so many digits, or a wide one.
[[nodiscard]] bool ends_differ(const Quantity& quantity, int digits);

[[nodiscard]] Quantity sum_of(const Quantity& one, const Quantity& other);

/// Absent unless the interval of `below` lies above 0.
[[nodiscard]] Quantity quotient(const Quantity& above, const Quantity& below);

}  // namespace overfit
