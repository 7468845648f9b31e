#include "analysis/quantities.hpp"

#include <algorithm>
#include "exact/flint.hpp"

namespace overfit {

Estimate interval_of(const Quantity& quantity) {
  if (is_estimate(quantity)) return quantity.estimate();
  const bool enclosed = quantity.kind() == Quantity::Kind::enclosure;
  const Rational lower = enclosed ? quantity.enclosure().lower() : quantity.exact();
  const Rational upper = enclosed ? quantity.enclosure().upper() : lower;
  return {enclosed ? (lower + upper) / 2 : lower, lower, upper, 1};
}

Rational representative(const Quantity& quantity) {
  if (quantity.kind() == Quantity::Kind::exact) return quantity.exact();
  return quantity.has_value() ? interval_of(quantity).value : 0;
}

bool is_wide(const Quantity& quantity, int digits) {
  if (quantity.kind() != Quantity::Kind::enclosure) return false;
  // The ends of a narrow one may be too long for fractions.
  const Enclosure& value = quantity.enclosure();
  return arb_rel_accuracy_bits(value.ball().value) < 4L * digits + 16 &&
         to_decimal(value.lower(), digits) != to_decimal(value.upper(), digits);
}

Quantity narrowest(const Quantity& found, const Quantity& certain) {
  if (!certain.has_value() || found.kind() == Quantity::Kind::exact) return found;
  if (!found.has_value() || certain.kind() == Quantity::Kind::exact) return certain;
  const Estimate x = interval_of(found);
  const Rational least = certain.enclosure().lower();
  const Rational most = certain.enclosure().upper();
  if (x.lower <= least && most <= x.upper) return certain;
  if (least <= x.lower && x.upper <= most) return found;
  const Rational& lower = std::max(x.lower, least);
  const Rational& upper = std::min(x.upper, most);
  if (!is_estimate(found)) return between(lower, upper);
  if (lower >= upper || most - least <= x.upper - x.lower) return certain;
  return Estimate{std::clamp(x.value, lower, upper), lower, upper, x.confidence};
}

}  // namespace overfit
