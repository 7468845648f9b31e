// Branch and bound over the tree of families. Both functions require a problem within the limits
// of row_blocks.hpp, and take the best family that is known.
#pragma once

#include <optional>

#include "overfit/core/run_control.hpp"
#include "verify/extremal/problem.hpp"

namespace overfit::verify {

struct SearchForecast {
  Integer operations;
  /// The family to start from: the one that was known, or a better one from the sample.
  FoundFamily start;
};

/// The operations of `search_fully`, from a seeded sample of each level of the tree. It ends with
/// the first level that takes the sum past the limit.
[[nodiscard]] SearchForecast forecast_search(const ExtremalProblem& problem,
                                             const FoundFamily& known, long max_work_seconds,
                                             const RunControl& run);

/// A family with the largest R; or nothing, once the work is past twice the limit.
[[nodiscard]] std::optional<FoundFamily> search_fully(const ExtremalProblem& problem,
                                                      const FoundFamily& known,
                                                      long max_work_seconds, const RunControl& run);

}  // namespace overfit::verify
