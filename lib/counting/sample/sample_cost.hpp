// Picks the kernel that samples a job in the fewest operations. No result depends on the choice.
#pragma once

#include "counting/engine.hpp"
#include "counting/sample/winners.hpp"

namespace overfit {

/// n samples take set_up + n each operations, and some for each distinct outcome.
struct SampleCost {
  Integer set_up;
  long each = 0;
  NewFinder (*finders)(const CountingJob&, const RunControl&) = nullptr;
  /// The samples that the kernel takes for the price of one.
  long together = 1;
  long most_outcomes = 0;

  [[nodiscard]] Integer operations(long samples) const;
  /// The samples of a few milliseconds, if each takes `extra` operations more.
  [[nodiscard]] long chunk_size(long extra = 0) const;
};

/// Of the cheapest kernel for `options.sampling.samples` samples whose tables fit the limit on
/// memory. One kernel has no tables. Takes about as long as reading the matrix ten times.
[[nodiscard]] SampleCost sample_cost(const CountingJob& job, const CountOptions& options);

/// As many of the samples as the limit on work allows, if each takes `extra` operations more. That
/// may be none.
[[nodiscard]] long samples_that_fit(const CountingJob& job, CountOptions options, long extra = 0);

}  // namespace overfit
