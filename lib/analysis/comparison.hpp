#pragma once

#include <vector>

#include "overfit/analysis/comparison.hpp"

namespace overfit {

/// Adds the ratios and the summary. Requires a family, and the same bounds in each analysis.
[[nodiscard]] Comparison comparison_of(std::vector<ComparedFamily> families);

}  // namespace overfit
