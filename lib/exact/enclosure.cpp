#include <fmt/core.h>

#include <algorithm>
#include <type_traits>
#include <utility>

#include "exact/decimal.hpp"
#include "exact/flint.hpp"
#include "exact/thread_caches.hpp"
#include "overfit/exact/error.hpp"
#include "overfit/exact/quantity.hpp"

namespace overfit {
namespace {

/// The enclosure that `compute` writes into a fresh ball.
template <typename Compute>
Enclosure computed(long bits, Compute compute, decltype(Enclosure::Ball::ends) ends = {}) {
  constexpr long most_bits = 1L << 24;
  if (bits < 2 || bits > most_bits) {
    throw InputError(fmt::format("a precision of {} bits: must be from 2 to {}", bits, most_bits));
  }
  auto ball = std::make_shared<Enclosure::Ball>();
  ball->bits = bits;
  ball->ends = std::move(ends);
  compute(ball->value);
  if (arb_is_finite(ball->value) == 0) {
    throw LimitError(fmt::format("a value cannot be bounded at a precision of {} bits", bits));
  }
  return Enclosure(std::move(ball));
}

Enclosure unary(void (*function)(arb_t, const arb_t, slong), const Enclosure& x) {
  return computed(x.bits(), [&](Arb& result) { function(result, x.ball().value, x.bits()); });
}

Enclosure binary(void (*function)(arb_t, const arb_t, const arb_t, slong), const Enclosure& x,
                 const Enclosure& y) {
  const long bits = std::max(x.bits(), y.bits());
  return computed(bits,
                  [&](Arb& result) { function(result, x.ball().value, y.ball().value, bits); });
}

/// Whether the binary exponent is one that MPFR and a fraction can both hold.
bool has_moderate_exponent(const arf_t value) {
  constexpr long limit = 1L << 28;
  return arf_is_zero(value) != 0 ||
         (arf_cmpabs_2exp_si(value, limit) < 0 && arf_cmpabs_2exp_si(value, -limit) > 0);
}

Rational to_rational(const arf_t value) {
  if (!has_moderate_exponent(value)) {
    throw LimitError("an end of an enclosure is too long to write as a fraction");
  }
  Fmpq fraction;
  arf_get_fmpq(fraction, value);
  Rational result;
  fmpq_get_mpq(result.get_mpq_t(), fraction);
  return result;
}

void pick_point(arf_t point, const arb_t ball, long bits, Rounding rounding) {
  if (rounding == Rounding::nearest) arf_set(point, arb_midref(ball));
  if (rounding == Rounding::down) arb_get_lbound_arf(point, ball, bits);
  if (rounding == Rounding::up) arb_get_ubound_arf(point, ball, bits);
}

Rational end_of(const Enclosure& value, Rounding rounding) {
  if (const auto& ends = value.ball().ends) {
    if (rounding == Rounding::nearest) return (ends->first + ends->second) / 2;
    return rounding == Rounding::down ? ends->first : ends->second;
  }
  Arf point;
  pick_point(point, value.ball().value, value.bits(), rounding);
  return to_rational(point);
}

std::string point_to_decimal(const arf_t point, const Integer& shift, int digits,
                             Rounding rounding) {
  mpfr_t copy;
  mpfr_init2(copy, std::max(2L, arf_bits(point)));
  const std::unique_ptr<std::remove_pointer_t<mpfr_ptr>, void (*)(mpfr_ptr)> release(copy,
                                                                                     mpfr_clear);
  arf_get_mpfr(copy, point, MPFR_RNDN);
  return to_shifted_decimal(copy, shift, digits, rounding);
}

/// Prints a point beyond MPFR's exponents, by way of an enclosure of point / 10^shift.
std::string far_point_to_decimal(const arf_t point, int digits, Rounding rounding) {
  const auto exponent_bits = static_cast<long>(fmpz_bits(ARF_EXPREF(point)));
  const long bits = 4L * digits + 2 * exponent_bits + 64;
  Arb scaled;
  Arb power;
  arb_set_arf(scaled, point);
  arb_abs(power, scaled);
  arb_log_base_ui(power, power, 10, bits);
  Fmpz shift;
  arf_get_fmpz(shift, arb_midref(power), ARF_RND_FLOOR);
  arb_set_ui(power, 10);
  arb_pow_fmpz(power, power, shift, bits);
  arb_div(scaled, scaled, power, bits);
  Arf near_one;
  pick_point(near_one, scaled, bits, rounding);
  return point_to_decimal(near_one, to_integer(shift), digits, rounding);
}

}  // namespace

Enclosure::Enclosure(const Rational& value, long bits)
    : Enclosure(computed(bits, [&](Arb& result) {
        Fmpq fraction;
        fmpq_set_mpq(fraction, value.get_mpq_t());
        arb_set_fmpq(result, fraction, bits);
      })) {}

Enclosure Enclosure::between(const Rational& lower, const Rational& upper, long bits) {
  if (lower > upper) {
    throw InputError(fmt::format("[{}, {}] is empty", to_decimal(lower), to_decimal(upper)));
  }
  const auto join = [&](Arb& result) {
    arb_union(result, Enclosure(lower, bits).ball().value, Enclosure(upper, bits).ball().value,
              bits);
  };
  return computed(bits, join, std::pair(lower, upper));
}

long Enclosure::bits() const { return ball_->bits; }
Rational Enclosure::lower() const { return end_of(*this, Rounding::down); }
Rational Enclosure::upper() const { return end_of(*this, Rounding::up); }

Enclosure operator-(const Enclosure& x) { return unary(arb_neg_round, x); }
Enclosure operator+(const Enclosure& x, const Enclosure& y) { return binary(arb_add, x, y); }
Enclosure operator-(const Enclosure& x, const Enclosure& y) { return binary(arb_sub, x, y); }
Enclosure operator*(const Enclosure& x, const Enclosure& y) { return binary(arb_mul, x, y); }

Enclosure operator/(const Enclosure& x, const Enclosure& y) {
  if (arb_contains_zero(y.ball().value) != 0) throw InputError("a divisor may be 0");
  return binary(arb_div, x, y);
}

Enclosure exp(const Enclosure& x) { return unary(arb_exp, x); }

Enclosure log(const Enclosure& x) {
  if (arb_is_positive(x.ball().value) == 0) {
    throw InputError(fmt::format("the logarithm of {}, which may not be positive", to_decimal(x)));
  }
  return unary(arb_log, x);
}

Enclosure sqrt(const Enclosure& x) {
  if (arb_is_negative(x.ball().value) != 0) {
    throw InputError(fmt::format("the root of {}, which is negative", to_decimal(x)));
  }
  return unary(arb_sqrtpos, x);
}

std::partial_ordering compare(const Enclosure& x, const Enclosure& y) {
  if (arb_lt(x.ball().value, y.ball().value) != 0) return std::partial_ordering::less;
  if (arb_gt(x.ball().value, y.ball().value) != 0) return std::partial_ordering::greater;
  if (arb_eq(x.ball().value, y.ball().value) != 0) return std::partial_ordering::equivalent;
  return std::partial_ordering::unordered;
}

std::string to_decimal(const Enclosure& value, int digits, Rounding rounding) {
  if (value.ball().ends) return to_decimal(end_of(value, rounding), digits, rounding);
  check_digits(digits);
  Arf point;
  pick_point(point, value.ball().value, value.bits(), rounding);
  return has_moderate_exponent(point) ? point_to_decimal(point, 0, digits, rounding)
                                      : far_point_to_decimal(point, digits, rounding);
}

void release_thread_caches() { flint_cleanup(); }

}  // namespace overfit
