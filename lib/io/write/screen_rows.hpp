#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "overfit/exact/numbers.hpp"

namespace overfit {

/// At most 11 evenly spread rows of a falling curve, up to the first where it is negligible.
[[nodiscard]] std::vector<std::size_t> rows_for_a_screen(
    std::size_t rows, const std::function<Rational(std::size_t)>& probability);

}  // namespace overfit
