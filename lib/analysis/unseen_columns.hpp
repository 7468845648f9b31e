#pragma once

#include "overfit/analysis/analyze.hpp"

namespace overfit {

/// A sampled learner may also give columns that its sample missed, so its matrix does not limit the
/// range of a mean, or the entropy. Widens those intervals, and says so in a note. Leaves any other
/// analysis as it is.
void allow_for_unseen_columns(Analysis& analysis);

}  // namespace overfit
