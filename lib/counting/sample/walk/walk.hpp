// A walk through every contender, one object at a time. A step changes a partition's count of
// training errors by 0 or 1, so one addition of vectors takes it for many partitions at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "counting/engine.hpp"
#include "counting/sample/sample.hpp"

namespace overfit::graph_walk {

/// Each thread holds two rows for each object: at most 64 MB.
inline constexpr long most_objects = 1L << 17;

/// A row holds what a step adds for each partition of a batch. Row 0 adds nothing.
[[nodiscard]] constexpr std::uint32_t row_of(std::size_t object, bool becomes_error) {
  return 2 * object + (becomes_error ? 1 : 2);
}

/// The walk falls into blocks. A block's *core* is the errors that all of its columns share. Its
/// scores are counted from the core's, so they fit a byte, and none is below the core's.
struct Walk {
  /// A step with this lift ends between columns. Every column's byte is less.
  static constexpr std::uint32_t no_column = 255;

  struct Step {
    /// The handicap above the block's.
    std::uint32_t lift : 8;
    std::uint32_t row : 24;
  };

  struct Block {
    /// The rows that lead to its core from the last one, or from no errors.
    std::size_t first_flip;
    std::size_t flips;
    /// From the core through its columns.
    std::size_t first_step;
    std::size_t steps;
    std::int32_t handicap;
    /// The one that a tie would go to.
    std::uint32_t first_contender;
  };

  std::vector<std::uint32_t> flips;
  std::vector<Step> steps;
  /// For each step that ends on a column.
  std::vector<std::uint32_t> contenders;
  std::vector<Block> blocks;
  std::size_t columns = 0;
};

/// With a `spacing` above 1, only some pieces of the walk, as `for_each_patch` picks them.
/// Requires at most `most_objects`.
[[nodiscard]] Walk find_walk(const CountProblem& problem, std::size_t spacing,
                             const RunControl& run);

// What the walk would cost, apart from drawing the partitions and tallying their winners.

/// If each column were one step from the last, and no block had to be walked.
[[nodiscard]] SampleCost least_cost(const CountProblem& problem);

/// From a few pieces of the walk, and the scores on a few partitions. Absent if the walk would not
/// fit the limit on memory.
[[nodiscard]] std::optional<SampleCost> probed_cost(const CountProblem& problem,
                                                    const CountOptions& options);

}  // namespace overfit::graph_walk
