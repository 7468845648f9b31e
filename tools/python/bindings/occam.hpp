#pragma once

#include "overfit/analysis/analyze.hpp"
#include "python/bindings/job.hpp"

namespace overfit::python {

/// Sets `options.rule` from --rule, analyses, and adds what --eta and --prior ask for.
[[nodiscard]] Analysis analyze_under_prior(const ErrorMatrix& matrix, AnalysisOptions options,
                                           Job& job);

/// Adds what --eta and --prior ask for to an analysis that is already counted.
void add_guarantees(Analysis& analysis, Job& job);

}  // namespace overfit::python
