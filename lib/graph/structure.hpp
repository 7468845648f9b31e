// The sets behind each column's connectivity and inferiority, which the combinatorial bounds need.
#pragma once

#include <cstddef>
#include <vector>

#include "graph/bit_table.hpp"
#include "overfit/graph/family_graph.hpp"

namespace overfit {

/// Every pair of columns that differ on one object, sorted by `to`, then by `object`.
[[nodiscard]] std::vector<GraphEdge> find_edges(const ErrorMatrix& matrix, const RunControl& run);

/// The columns that no edge enters, ascending.
[[nodiscard]] std::vector<std::size_t> source_columns(const ErrorMatrix& matrix,
                                                      const std::vector<GraphEdge>& edges);

/// The columns that contain no other, ascending, given the sources.
[[nodiscard]] std::vector<std::size_t> minimal_columns(const ErrorMatrix& matrix,
                                                       const std::vector<std::size_t>& sources,
                                                       const RunControl& run);

/// Inf(a) for each column a, given the minimal columns.
[[nodiscard]] BitTable inferior_sets(const ErrorMatrix& matrix,
                                     const std::vector<std::size_t>& minimal,
                                     const RunControl& run);

/// Each table has a set of objects for each column a, and is as large as the matrix.
struct FamilyStructure {
  std::vector<GraphEdge> edges;
  std::vector<std::size_t> sources;
  std::vector<std::size_t> minimal;
  BitTable up;        ///< Up(a): the x outside a for which a + x is a column.
  BitTable down;      ///< Dn(a): the x in a for which a - x is a column.
  BitTable inferior;  ///< Inf(a): the union of a \ b over the columns b inside a.
};

[[nodiscard]] FamilyStructure family_structure(const ErrorMatrix& matrix, const RunControl& run);
/// The same, from the result of `find_edges`.
[[nodiscard]] FamilyStructure family_structure(const ErrorMatrix& matrix,
                                               std::vector<GraphEdge> edges, const RunControl& run);

}  // namespace overfit
