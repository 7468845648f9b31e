#include "analysis/quantities.hpp"

#include <algorithm>

namespace overfit {

Estimate interval_of(const Quantity& quantity) {
  if (quantity.is_estimate()) return quantity.estimate();
  const bool enclosed = quantity.kind() == Quantity::Kind::enclosure;
  const Rational lower = enclosed ? quantity.enclosure().lower() : quantity.exact();
  const Rational upper = enclosed ? quantity.enclosure().upper() : lower;
  return {enclosed ? (lower + upper) / 2 : lower, lower, upper, 1};
}

Rational representative(const Quantity& quantity) {
  if (quantity.kind() == Quantity::Kind::exact) return quantity.exact();
  if (!quantity.has_value()) return 0;
  const Estimate ends = interval_of(quantity);
  return std::clamp(ends.value, ends.lower, ends.upper);
}

Quantity narrowest(const Quantity& found, const Quantity& certain) {
  if (!certain.has_value() || found.kind() == Quantity::Kind::exact) return found;
  if (!found.has_value() || certain.kind() == Quantity::Kind::exact) return certain;
  const Rational least = certain.lower();
  const Rational most = certain.upper();
  if (least <= found.lower() && found.upper() <= most) return found;
  const Rational lower = std::max(found.lower(), least);
  const Rational upper = std::min(found.upper(), most);
  if (!found.is_estimate())
    return lower == least && upper == most ? certain : between(lower, upper);
  // A sample that contradicts what is certain is one of the rare ones that miss.
  if (!certain.is_wide() || lower >= upper) return certain;
  return Estimate{found.estimate().value, lower, upper, found.estimate().confidence};
}

}  // namespace overfit
