#include "overfit/exact/quantity.hpp"

#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

template <typename Wanted, typename Variant>
const Wanted& held(const Variant& value, const char* complaint) {
  if (const auto* wanted = std::get_if<Wanted>(&value)) return *wanted;
  throw InputError(std::holds_alternative<std::monostate>(value) ? "the quantity is absent"
                                                                 : complaint);
}

}  // namespace

const Rational& Quantity::exact() const {
  return held<Rational>(value_, "the quantity is not exact");
}

const Enclosure& Quantity::enclosure() const {
  return held<Enclosure>(value_, "the quantity is not an enclosure");
}

const Estimate& Quantity::estimate() const {
  return *held<std::shared_ptr<const Estimate>>(value_, "the quantity is not an estimate");
}

std::string to_decimal(const Quantity& value, int digits, Rounding rounding) {
  if (value.kind() == Quantity::Kind::exact) return to_decimal(value.exact(), digits, rounding);
  if (value.kind() == Quantity::Kind::enclosure) {
    return to_decimal(value.enclosure(), digits, rounding);
  }
  const Estimate& estimate = value.estimate();
  if (rounding == Rounding::nearest) return to_decimal(estimate.value, digits);
  return to_decimal(rounding == Rounding::down ? estimate.lower : estimate.upper, digits, rounding);
}

}  // namespace overfit
