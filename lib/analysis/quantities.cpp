#include "analysis/quantities.hpp"

#include <algorithm>
#include <functional>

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
  if (kind == Quantity::Kind::enclosure) return Enclosure::between(lower, upper);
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

Quantity sum_of(const Quantity& one, const Quantity& other) {
  if (!one.has_value() || !other.has_value()) return {};
  return combined(one, other, std::plus<Rational>{});
}

Quantity quotient(const Quantity& above, const Quantity& below) {
  if (!above.has_value() || !below.has_value() || interval_of(below).lower <= 0) return {};
  return combined(above, below, std::divides<Rational>{});
}

}  // namespace overfit
