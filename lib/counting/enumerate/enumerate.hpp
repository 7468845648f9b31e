// The engine that visits every partition. docs/engines.md describes the method.
#pragma once

#include <cstddef>
#include <cstdint>

#include "counting/engine.hpp"

namespace overfit {

[[nodiscard]] Forecast forecast_enumeration(const CountProblem& problem,
                                            const CountOptions& options);

[[nodiscard]] Tally count_by_enumeration(const CountProblem& problem, const CountOptions& options);

/// Sizes that change the speed and never the result. Tests shrink them, so that a small problem
/// takes every path that a large one does.
struct EnumerationSizes {
  std::uint64_t block_partitions;
  std::uint64_t chunk_partitions;
  /// Pruning at a node may compare so many pairs of contenders for 100 of its partitions.
  std::uint64_t pruning_effort;
  std::size_t row_budget_bytes;
};

[[nodiscard]] Tally count_by_enumeration(const CountProblem& problem, const CountOptions& options,
                                         const EnumerationSizes& sizes);

}  // namespace overfit
