// Nested clusters of similar columns, inside one layer.
#pragma once

#include <cstddef>
#include <vector>

#include "overfit/core/error_matrix.hpp"
#include "overfit/core/run_control.hpp"

namespace overfit::combinatorial {

struct ClusterTree {
  std::vector<std::size_t> members;
  /// The first member with the least total Hamming distance to the others.
  std::size_t centre = 0;
  /// Two, or none for a single column.
  std::vector<ClusterTree> parts;
};

/// Splits the members between two far-apart ones, by which is nearer, but leaves at least a quarter
/// on each side. Time O(n L log n).
[[nodiscard]] ClusterTree cluster_tree(const ErrorMatrix& matrix, std::vector<std::size_t> members,
                                       const RunControl& run);

}  // namespace overfit::combinatorial
