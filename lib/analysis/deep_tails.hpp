#pragma once

#include "overfit/analysis/analyze.hpp"

namespace overfit {

/// Throws InputError if deep tails are asked for without what they need.
void check_deep_tails(const AnalysisOptions& options);

/// Replaces the sampled points of the curve with estimates that see rare events.
void estimate_deep_tails(Analysis& analysis);

}  // namespace overfit
