#pragma once

#include "overfit/analysis/analyze.hpp"

namespace overfit {

[[nodiscard]] bool is_sampled_learner(const Analysis& analysis);

/// A sampled learner may also give columns that its sample missed, so its matrix does not limit the
/// range of a mean, or the entropy. Widens those intervals, and says so in a note. Leaves any other
/// analysis as it is.
void allow_for_unseen_columns(Analysis& analysis);

/// Throws InputError for a sampled learner: a prior and a guarantee speak of the whole family.
void require_whole_family(const Analysis& analysis);

}  // namespace overfit
