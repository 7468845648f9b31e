// The engine that merges prefixes with the same future. docs/engines.md describes the method.
#pragma once

#include "counting/engine.hpp"

namespace overfit {

/// An estimate from a dry run without counts, on a sample of the states. Once it is past the limit
/// on work the dry run ends, so such a forecast can be far too low.
[[nodiscard]] Forecast forecast_sweep(const CountProblem& problem, const CountOptions& options);

/// Throws LimitError if the states outgrow the memory, or as `WorkWatch` does. Neither depends on
/// the number of threads.
[[nodiscard]] Tally count_by_sweep(const CountProblem& problem, const CountOptions& options);

}  // namespace overfit
