#pragma once

#include <cstddef>

#include "overfit/core/error_matrix.hpp"

namespace overfit {

/// The `count` columns with the fewest errors, in the matrix's order; a tie goes to the earlier
/// column. This is another family, with another R_eps. Throws InputError if `count` is 0.
[[nodiscard]] ErrorMatrix best_columns(const ErrorMatrix& matrix, std::size_t count);

}  // namespace overfit
