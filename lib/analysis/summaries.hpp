#pragma once

#include "overfit/analysis/analyze.hpp"

namespace overfit {

/// Fills in what follows from the laws. The curve must have its union bounds.
void summarise_laws(Analysis& analysis);

}  // namespace overfit
