#include "overfit/exact/quantity.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "exact/flint.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

template <typename Wanted, typename Variant>
const Wanted& held(const Variant& value, const char* complaint) {
  if (const auto* wanted = std::get_if<Wanted>(&value)) return *wanted;
  throw InputError(std::holds_alternative<std::monostate>(value) ? "the quantity is absent"
                                                                 : complaint);
}

constexpr unsigned long parts_of_a_narrow_interval = 100;

bool are_far_apart(const Rational& lower, const Rational& upper) {
  return (upper - lower) * parts_of_a_narrow_interval > std::max<Rational>(abs(lower), abs(upper));
}

/// The same test for the ends m - r and m + r, which may be too long for fractions.
bool are_far_apart(const arb_t ball) {
  Arf reach;
  arf_set_mag(reach, arb_radref(ball));
  arf_mul_ui(reach, reach, 2 * parts_of_a_narrow_interval - 1, ARF_PREC_EXACT, ARF_RND_DOWN);
  return arf_cmpabs(reach, arb_midref(ball)) > 0;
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

Rational Quantity::lower() const {
  if (is_estimate()) return estimate().lower;
  return kind() == Kind::enclosure ? enclosure().lower() : exact();
}

Rational Quantity::upper() const {
  if (is_estimate()) return estimate().upper;
  return kind() == Kind::enclosure ? enclosure().upper() : exact();
}

bool Quantity::is_wide() const {
  if (is_estimate()) return are_far_apart(estimate().lower, estimate().upper);
  if (kind() != Kind::enclosure) return false;
  const Enclosure::Ball& ball = enclosure().ball();
  return ball.ends ? are_far_apart(ball.ends->first, ball.ends->second) : are_far_apart(ball.value);
}

Quantity Quantity::as_guarantee() const {
  Quantity marked = *this;
  marked.is_guarantee_ = true;
  return marked;
}

std::optional<std::string> Quantity::decimal(int digits) const {
  if (!has_value()) return std::nullopt;
  if (kind() == Kind::exact) return to_decimal(exact(), digits);
  if (is_estimate()) {
    const Estimate& sampled = estimate();
    if (sampled.value < sampled.lower || sampled.value > sampled.upper) return std::nullopt;
    return to_decimal(sampled.value, digits);
  }
  const bool wide = is_wide();
  constexpr long bits_of_a_digit = 4;
  if (is_guarantee_ &&
      (wide || arb_rel_accuracy_bits(enclosure().ball().value) < bits_of_a_digit * digits)) {
    return to_decimal(enclosure(), digits, Rounding::up);
  }
  if (wide) return std::nullopt;
  return to_decimal(enclosure(), digits);
}

std::string to_decimal(const Quantity& value, int digits, Rounding rounding) {
  if (rounding != Rounding::nearest || !value.has_value()) {
    if (value.kind() == Quantity::Kind::enclosure) {
      return to_decimal(value.enclosure(), digits, rounding);
    }
    return to_decimal(rounding == Rounding::down ? value.lower() : value.upper(), digits, rounding);
  }
  if (const std::optional<std::string> number = value.decimal(digits)) return *number;
  throw InputError(fmt::format("no one number stands for a quantity from {} to {}: print its ends",
                               to_decimal(value, 4, Rounding::down),
                               to_decimal(value, 4, Rounding::up)));
}

}  // namespace overfit
