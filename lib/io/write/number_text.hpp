// Numbers as a person reads them.
#pragma once

#include <string>

#include "overfit/exact/quantity.hpp"

namespace overfit {

/// The exact value: a decimal if a short one is exact ("0.05"), and otherwise a fraction ("1/3").
[[nodiscard]] std::string exact_text(const Rational& value);

/// Rounded to `digits` significant digits; an exact value that needs fewer gets fewer. An estimate
/// starts with "~", an absent value is "-", and an enclosure whose ends differ shows both.
[[nodiscard]] std::string rounded_text(const Quantity& value, int digits = 4);

/// "0.123 to 0.125", rounded outward.
[[nodiscard]] std::string ends_text(const Quantity& value, int digits = 4);

/// `rounded_text`, and after an estimate its interval in brackets.
[[nodiscard]] std::string interval_text(const Quantity& value);

/// The number that `to_decimal` writes.
[[nodiscard]] Rational rounded_end(const Quantity& value, int digits, Rounding rounding);

/// The value rounded up to `digits` digits, for a promise that would be false a little lower. An
/// estimate keeps its interval.
[[nodiscard]] Quantity rounded_up(const Quantity& value, int digits = 4);

/// Everything that is known of a value: "109/126 = 0.86507936507936507937", or an estimate with its
/// interval. A fraction too long for a line is left out.
[[nodiscard]] std::string full_text(const Quantity& value);

/// `rounded_text` for LaTeX, in math mode where that is needed.
[[nodiscard]] std::string latex_text(const Quantity& value, int digits = 4);

}  // namespace overfit
