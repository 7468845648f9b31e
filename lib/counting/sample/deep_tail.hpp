// Estimates R_eps far below 1 / samples, after Karp and Luby. docs/engines.md has the method.
#pragma once

#include <string_view>

#include "counting/engine.hpp"
#include "overfit/counting/sampling_options.hpp"
#include "overfit/exact/quantity.hpp"

namespace overfit {

struct DeepTailEstimate {
  /// Of R_eps. Its relative width is about 2 z / sqrt(successes), with z = 3.3 at confidence 0.999.
  Estimate estimate;
  /// Each sample succeeds with probability R_eps / min(W, 1).
  long successes = 0;
  /// W, the sum of H(m, eps) over the ranking's contenders. It may pass 1.
  Rational union_bound;
};

/// If W = 0, nothing is drawn and the interval is [0, 0]. If W >= 1, plain sampling succeeds more
/// often, and is used. Throws InputError for a bad confidence or number of samples, LimitError if
/// the job is past a limit of `options`, and Interrupted.
[[nodiscard]] DeepTailEstimate estimate_deep_tail(const CountingJob& job,
                                                  const CountOptions& options,
                                                  const SamplingOptions& sampling,
                                                  const Rational& eps, const Rational& confidence);

inline constexpr std::string_view deep_tail_method = "deep tail";

/// A helping rank's part of the samples.
void help_deep_tail(const CountingJob& job, const CountOptions& options, const Rational& eps);

}  // namespace overfit
