#include "analysis/quantities.hpp"

#include <algorithm>
#include <functional>
#include "exact/flint.hpp"

namespace overfit {
namespace {

template <typename Operation>
Quantity combined(const Quantity& one, const Quantity& other, Operation operation) {
  const Quantity::Kind kind = std::max(one.kind(), other.kind());
  if (kind == Quantity::Kind::exact) return Rational(operation(one.exact(), other.exact()));
  const Estimate x = interval_of(one);
  const Estimate y = interval_of(other);
  const auto [lower, upper] =
      std::minmax<Rational>({operation(x.lower, y.lower), operation(x.lower, y.upper),
                             operation(x.upper, y.lower), operation(x.upper, y.upper)});
  if (kind == Quantity::Kind::enclosure) return between(lower, upper);
  return Estimate{operation(x.value, y.value), lower, upper,
                  std::max<Rational>(0, x.confidence + y.confidence - 1)};
}

}  // namespace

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

Quantity between(const Rational& lower, const Rational& upper) {
  return lower == upper ? Quantity(lower) : Enclosure::between(lower, upper);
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

Quantity sum_of(const Quantity& one, const Quantity& other) {
  if (!one.has_value() || !other.has_value()) return {};
  return combined(one, other, std::plus<Rational>{});
}

Quantity quotient(const Quantity& above, const Quantity& below) {
  if (!above.has_value() || !below.has_value() || interval_of(below).lower <= 0) return {};
  return combined(above, below, std::divides<Rational>{});
}

}  // namespace overfit
