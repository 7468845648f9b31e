// What the walk would cost, apart from drawing the partitions and tallying their winners.
#pragma once

#include <optional>

#include "counting/engine.hpp"
#include "counting/sample/sample_cost.hpp"

namespace overfit::graph_walk {

/// If each column were one step from the last, and no block had to be walked.
[[nodiscard]] SampleCost least_cost(const CountingJob& job);

/// From a few pieces of the walk, and the scores on a few partitions. Absent if the walk would not
/// fit the limit on memory.
[[nodiscard]] std::optional<SampleCost> probed_cost(const CountingJob& job,
                                                    const CountOptions& options);

}  // namespace overfit::graph_walk
