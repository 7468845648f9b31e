// The searches behind `measure_capacity`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "graph/cells.hpp"
#include "overfit/graph/capacity.hpp"

namespace overfit {

/// `measure_capacity` with its limit in operations, which lets a small matrix reach it.
[[nodiscard]] Capacity capacity_within(const ErrorMatrix& matrix, std::uint64_t max_work,
                                       long max_size, const RunControl& run);

// shattering.cpp

struct Shattering {
  enum class Answer { found, none, out_of_work };

  Answer answer = Answer::none;
  /// The set, if one was found.
  std::vector<std::size_t> rows;
  std::uint64_t work = 0;
};

/// The lexicographically first shattered set of `size` rows, if `max_work` operations reach it. The
/// result, with its work, is that of one thread. Requires 2 <= size and 2^size <= D.
[[nodiscard]] Shattering find_shattered(const DistinctRows& rows, std::size_t size,
                                        std::uint64_t max_work, const RunControl& run);

// growth.cpp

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
