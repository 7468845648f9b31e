#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "graph/cells.hpp"

namespace overfit {

struct GreedyRows {
  std::vector<std::size_t> rows;
  /// How many vectors the first n rows show, from n = 0.
  std::vector<std::size_t> vectors;
};

/// Takes the rows of `start`, then always one that splits the most cells, until there are
/// `most_rows` or all columns are told apart. Each step costs at most one pass over the matrix.
[[nodiscard]] GreedyRows greedy_rows(const DistinctRows& rows,
                                     const std::vector<std::size_t>& start, std::size_t most_rows,
                                     const RunControl& run);

/// An estimate of the operations of `exact_growth` without pruning; none if past 63 bits.
[[nodiscard]] std::optional<std::uint64_t> growth_work(const DistinctRows& rows, std::size_t size);

/// The most vectors on any `size` rows, given that this lies from `at_least` to `at_most`.
/// Requires 2 <= size <= rows.size().
[[nodiscard]] std::size_t exact_growth(const DistinctRows& rows, std::size_t size,
                                       std::size_t at_least, std::size_t at_most,
                                       const RunControl& run);

}  // namespace overfit
