#pragma once

#include <mpfr.h>

#include <string>

#include "overfit/exact/numbers.hpp"

namespace overfit {

[[nodiscard]] Rational power_of_ten(long exponent);

/// Throws InputError unless `to_decimal` can print this many digits.
void check_digits(int digits);

/// `to_decimal` of value * 10^shift, a product that need not fit in memory.
[[nodiscard]] std::string to_shifted_decimal(mpfr_srcptr value, const Integer& shift, int digits,
                                             Rounding rounding);

}  // namespace overfit
