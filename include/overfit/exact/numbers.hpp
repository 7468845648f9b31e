#pragma once

#include <gmpxx.h>

#include <string>
#include <string_view>

namespace overfit {

using Integer = mpz_class;

/// Every rational that the library returns is reduced. GMP does not reduce `Rational(2, 4)`, and
/// its arithmetic assumes reduced operands: build fractions with `ratio`. GMP also converts a
/// double in silence, and the double 0.05 is more than 1/20: use `parse_rational("0.05")`.
using Rational = mpq_class;

/// The reduced fraction. Throws InputError if the denominator is 0.
[[nodiscard]] Rational ratio(const Integer& numerator, const Integer& denominator);

/// Rounds towards minus infinity, so -1/2 gives -1.
[[nodiscard]] Integer floor(const Rational& value);

/// Rounds towards plus infinity.
[[nodiscard]] Integer ceil(const Rational& value);

/// The exact value of "0.05", "5e-2" or "1/20". Throws InputError for any other form, and
/// LimitError past 100,000 characters or an exponent of 100,000 either way.
[[nodiscard]] Rational parse_rational(std::string_view text);

enum class Rounding { nearest, down, up };

/// The value to `digits` significant digits, correctly rounded, at any exponent: "0.865",
/// "1.90e-973". A tie goes to the even digit, and zero is "0". Requires 1 <= digits <= 100,000.
[[nodiscard]] std::string to_decimal(const Rational& value, int digits = 20,
                                     Rounding rounding = Rounding::nearest);

}  // namespace overfit
