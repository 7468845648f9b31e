// The engine that draws partitions at random. docs/engines.md has the method.
#pragma once

#include "counting/engine.hpp"
#include "counting/sample/sample_cost.hpp"

namespace overfit {

// Both throw InputError for fewer than 1 sample, and LimitError past SamplingOptions::max_samples.

[[nodiscard]] Forecast forecast_sample(const CountingJob& job, const CountOptions& options);

/// The counts sum to the number of samples. Under random ties the winner is drawn too, so they are
/// whole numbers, with `tied` = 1.
[[nodiscard]] Tally count_by_sampling(const CountingJob& job, const CountOptions& options);

/// The same counts, whichever kernel is given.
[[nodiscard]] Tally count_with_kernel(const CountingJob& job, const CountOptions& options,
                                      const SampleCost& kernel);

/// Throws as above.
void check_samples(long samples);

}  // namespace overfit
