// Random families, and the steps of hill climbing and of shrinking.
#pragma once

#include <vector>

#include "counting/sample/random_stream.hpp"
#include "verify/small_family.hpp"

namespace overfit::verify {

/// Scattered columns of some density, or columns that are each one flip from an earlier one.
[[nodiscard]] SmallFamily random_family(long objects, RandomStream& random);

/// The family with one cell flipped, one neighbour of a column added, or one column dropped.
[[nodiscard]] SmallFamily random_neighbour(const SmallFamily& family, RandomStream& random);

/// The families with one object fewer, then one column fewer, then one error fewer.
[[nodiscard]] std::vector<SmallFamily> simpler_families(const SmallFamily& family);

}  // namespace overfit::verify
