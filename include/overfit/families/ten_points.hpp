#pragma once

#include "overfit/core/error_matrix.hpp"

namespace overfit {

/// The built-in example: the 92 error vectors of linear classifiers on ten points of the plane.
/// The first 14 are those of the lecture "Generalization Theory", in its order.
[[nodiscard]] ErrorMatrix ten_points_matrix();

}  // namespace overfit
