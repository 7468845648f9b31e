#include "exact/decimal.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

/// floor(log10(value)) for value > 0, or one less: every step rounds down.
long decimal_exponent_from_below(const Rational& value) {
  MPFR_DECL_INIT(logarithm, 96);
  mpfr_set_q(logarithm, value.get_mpq_t(), MPFR_RNDD);
  if (mpfr_regular_p(logarithm) == 0) throw LimitError("a fraction is too long to print");
  mpfr_log10(logarithm, logarithm, MPFR_RNDD);
  return mpfr_get_si(logarithm, MPFR_RNDD);
}

Integer round_to_integer(const Rational& value, Rounding rounding) {
  if (rounding == Rounding::down) return floor(value);
  if (rounding == Rounding::up) return ceil(value);
  const Rational raised = value + Rational(1, 2);
  Integer nearest = floor(raised);
  if (raised.get_den() == 1 && nearest % 2 != 0) --nearest;
  return nearest;
}

/// Writes d.ddd * 10^exponent, without an exponent where that shows no digit that is not known.
std::string place_point(std::string digits, const Integer& exponent) {
  if (exponent >= -4 && exponent < 0) {
    return "0." + std::string(-exponent.get_si() - 1, '0') + digits;
  }
  const bool plain = exponent >= 0 && exponent < digits.size();
  const std::size_t before_point = plain ? exponent.get_ui() + 1 : 1;
  if (before_point < digits.size()) digits.insert(before_point, 1, '.');
  return plain ? digits : fmt::format("{}e{}", digits, exponent.get_str());
}

}  // namespace

Rational power_of_ten(long exponent) {
  Integer power;
  mpz_ui_pow_ui(power.get_mpz_t(), 10, std::labs(exponent));
  return exponent < 0 ? Rational(1, power) : Rational(power);
}

void check_digits(int digits) {
  constexpr int most_digits = 100'000;
  if (digits < 1 || digits > most_digits) {
    throw InputError(fmt::format("{} digits: must be from 1 to {}", digits, most_digits));
  }
}

std::string to_shifted_decimal(mpfr_srcptr value, const Integer& shift, int digits,
                               Rounding rounding) {
  if (mpfr_zero_p(value) != 0) return "0";
  const mpfr_rnd_t directed = rounding == Rounding::down ? MPFR_RNDD : MPFR_RNDU;
  std::string buffer(digits + 8, '\0');
  mpfr_exp_t exponent = 0;
  const std::string written = mpfr_get_str(buffer.data(), &exponent, 10, digits, value,
                                           rounding == Rounding::nearest ? MPFR_RNDN : directed);
  const std::size_t sign = written.starts_with('-') ? 1 : 0;
  return written.substr(0, sign) + place_point(written.substr(sign), shift + (exponent - 1));
}

std::string to_decimal(const Rational& value, int digits, Rounding rounding) {
  check_digits(digits);
  if (value == 0) return "0";

  // The digits come from exact arithmetic: rounding to binary first would round twice.
  long exponent = decimal_exponent_from_below(abs(value));
  const Rational too_long = power_of_ten(digits);
  Rational scaled = value * power_of_ten(digits - 1 - exponent);
  for (; abs(scaled) >= too_long; ++exponent) scaled /= 10;
  Integer mantissa = abs(round_to_integer(scaled, rounding));
  if (mantissa == too_long) {
    mantissa /= 10;
    ++exponent;
  }
  return (value < 0 ? "-" : "") + place_point(mantissa.get_str(), exponent);
}

}  // namespace overfit
