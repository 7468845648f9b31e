#pragma once

#include <cstdint>

#include "overfit/graph/capacity.hpp"

namespace overfit {

/// `measure_capacity` with its limit in operations, which lets a small matrix reach it.
[[nodiscard]] Capacity capacity_within(const ErrorMatrix& matrix, std::uint64_t max_work,
                                       long max_size, const RunControl& run);

}  // namespace overfit
