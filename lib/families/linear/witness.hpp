#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "families/linear/directions.hpp"

namespace overfit {

/// Coprime weights, one for each of the user's coordinates, inside the cell with these errors.
/// `basis` lists independent directions such that, for every t, the cell has a face that spans the
/// intersection of the first t hyperplanes.
[[nodiscard]] std::vector<Integer> witness_weights(const Directions& directions,
                                                   std::span<const std::uint32_t> basis,
                                                   BitSpan errors);

}  // namespace overfit
