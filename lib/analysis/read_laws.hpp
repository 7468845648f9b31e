#pragma once

#include "overfit/analysis/analyze.hpp"

namespace overfit {

/// Sets each value that follows from the laws, in whatever form they are known. Where enclosures
/// are taken, the bounds narrow what is not exact. The curve must have its union bounds.
void read_laws(Analysis& analysis);

}  // namespace overfit
