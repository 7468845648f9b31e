// Confidence intervals from independent samples. Each holds at any number of samples, by a theorem
// and not in a limit, and its ends are rounded outward. docs/engines.md names the theorems.
//
// Each function throws InputError unless 0 < confidence < 1 and its counts are possible, and
// LimitError past SamplingOptions::max_samples.
#pragma once

#include <map>
#include <optional>

#include "overfit/core/outcome_law.hpp"
#include "overfit/exact/numbers.hpp"
#include "overfit/exact/quantity.hpp"

namespace overfit {

void check_confidence(const Rational& confidence);

/// The Clopper-Pearson interval. At each end, the binomial tail is proved to be at most
/// (1 - confidence) / 2, and is within a millionth of that. Time grows as the square root of
/// min(successes, samples - successes).
[[nodiscard]] Estimate estimate_probability(long successes, long samples,
                                            const Rational& confidence);

/// P[outer] / P[inner], for an event that lies inside another, from how often each came up in the
/// same samples. Absent if the inner one never did, since the ratio then has no upper limit.
[[nodiscard]] std::optional<Estimate> estimate_nested_ratio(long outer, long inner,
                                                            const Rational& confidence);

/// The mean of a variable from how often each value came up, by the empirical Bernstein bound
/// and by betting. That it lies in [least, most] must be known before any sample is seen.
[[nodiscard]] Estimate estimate_mean(const std::map<Rational, long>& histogram,
                                     const Rational& least, const Rational& most,
                                     const Rational& confidence);

/// exp of the entropy of q: the effective number of columns that learning chooses among.
/// Also throws InputError unless the law is sampled.
[[nodiscard]] Estimate estimate_exp_entropy(const OutcomeLaw& law, const Rational& confidence);

}  // namespace overfit
