// Means over the mass that a prior gives the chosen column.
#pragma once

#include <functional>

#include "bounds/masses.hpp"
#include "overfit/analysis/analyze.hpp"

namespace overfit {

/// Throws InputError unless 0 < eta < 1 and the prior is one of the analysis's matrix.
void check_prior_question(const Analysis& analysis, const Prior& prior, const Rational& eta);

/// Of a value that is larger for a smaller mass. Absent if a column of mass 0 can be chosen, or if
/// the masses differ and there is no law.
[[nodiscard]] Quantity mean_over_masses(const Analysis& analysis, const Prior& prior,
                                        const std::function<Enclosure(const Mass&)>& value);

/// That mean for Occam's penalty. Absent unless l = k.
[[nodiscard]] Quantity mean_occam_penalty(const Analysis& analysis, const Prior& prior,
                                          const Rational& eta);

}  // namespace overfit
