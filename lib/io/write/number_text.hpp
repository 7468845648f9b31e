// Numbers as a person reads them. No function here gives an estimate, or an enclosure whose ends
// differ in the digits shown, without its ends.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "overfit/exact/quantity.hpp"

namespace overfit {

/// In ASCII: a decimal if a short one is exact ("0.05"), and otherwise a fraction ("1/3").
[[nodiscard]] std::string exact_text(const Rational& value);

// The rest give markup.

/// A number such as "-1.5e-170", as mathematics.
[[nodiscard]] std::string typeset(std::string_view number);

/// `exact_text`, typeset.
[[nodiscard]] std::string unrounded(const Rational& value);

/// "0.1234", "0.038 to 0.092", "~0.027 (0.025 to 0.029)", or "-" if it is absent. An exact value
/// that needs fewer digits gets fewer. Ends are rounded outward, and a guarantee up.
[[nodiscard]] std::string rounded(const Quantity& value, int digits = 4);

/// "109/126 = 0.86507936507936507937". A fraction too long for a line is left out.
[[nodiscard]] std::string in_full(const Quantity& value);

/// Whole up to twelve digits, and then rounded to three.
[[nodiscard]] std::string large_count(const Integer& count);

/// "1 layer", "5,000 layers".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

}  // namespace overfit
